//! The gem's SVG diagrams as PNG and GIF. Nothing here knows about chess or Ruby.
//!
//! It is a crate of its own so that it builds beside the core, and the core's tests and fuzz targets need not wait.

mod animation;
mod palette;
mod svg;

pub use animation::Animation;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a picture cannot be {0} pixels wide")]
    Size(u16),
    #[error("cannot draw {0}")]
    Unsupported(String),
    #[error(transparent)]
    Xml(#[from] roxmltree::Error),
    #[error(transparent)]
    Value(#[from] svgtypes::Error),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// Red, green and blue. A diagram covers its whole square, so nothing is transparent.
type Pixel = [u8; 3];

/// A PNG file of `size` by `size` pixels.
pub fn png(svg: &str, size: u16) -> Result<Vec<u8>, Error> {
    let (pixels, mut file) = (svg::draw(svg, size)?, Vec::new());
    let mut encoder = png::Encoder::new(&mut file, size.into(), size.into());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}
