mod agreement;
mod findings;
mod places;
mod properties;
mod quick;
