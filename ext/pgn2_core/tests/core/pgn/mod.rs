mod agreement;
mod findings;
mod properties;
mod quick;
