//! Paints the part of SVG that our diagrams use: groups, paths and circles in flat colours.
//!
//! Anything else is an error, so that new artwork cannot go missing from a picture unnoticed.

use roxmltree::{Document, Node};
use svgtypes::{Number, SimplePathSegment, SimplifyingPathParser, ViewBox};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::{Error, Pixel};

/// What an element takes from its parent.
#[derive(Clone)]
struct Style {
    transform: Transform,
    fill: Option<Color>,
    fill_opacity: f32,
    stroke: Option<Color>,
    pen: Stroke,
}

/// The pixels in reading order.
pub fn draw(svg: &str, size: u16) -> Result<Vec<Pixel>, Error> {
    let document = Document::parse(svg)?;
    let root = document.root_element();
    let view: ViewBox =
        root.attribute("viewBox").and_then(|text| text.parse().ok()).ok_or_else(|| unknown(root))?;
    let mut canvas = Pixmap::new(size.into(), size.into()).ok_or(Error::Size(size))?;
    let transform = Transform::from_scale(f32::from(size) / view.w as f32, f32::from(size) / view.h as f32);
    let style = Style {
        transform,
        fill: Some(Color::BLACK),
        fill_opacity: 1.0,
        stroke: None,
        pen: Stroke::default(),
    };
    draw_children(root, &style, &mut canvas)?;
    Ok(canvas.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect())
}

fn draw_children(parent: Node, inherited: &Style, canvas: &mut Pixmap) -> Result<(), Error> {
    for node in parent.children().filter(Node::is_element) {
        let style = inherited.of_child(node)?;
        match node.tag_name().name() {
            "g" => draw_children(node, &style, canvas)?,
            "path" => style.paint(&path(node)?, canvas),
            "circle" => style.paint(&circle(node)?, canvas),
            "title" | "desc" => {}
            _ => return Err(unknown(node)),
        }
    }
    Ok(())
}

impl Style {
    fn of_child(&self, node: Node) -> Result<Style, Error> {
        let (mut style, mut opacity) = (self.clone(), 1.0);
        for attribute in node.attributes() {
            match (attribute.name(), attribute.value()) {
                ("transform", list) => style.transform = style.transform.pre_concat(transform(list)?),
                ("fill", text) => style.fill = color(text)?,
                ("fill-opacity", text) => style.fill_opacity = number(text)?,
                ("opacity", text) => opacity = number(text)?,
                ("stroke", text) => style.stroke = color(text)?,
                ("stroke-width", text) => style.pen.width = number(text)?,
                ("stroke-linecap", "round") => style.pen.line_cap = LineCap::Round,
                ("stroke-linejoin", "round") => style.pen.line_join = LineJoin::Round,
                ("class" | "data-piece" | "data-square" | "d" | "cx" | "cy" | "r", _) => {}
                _ => return Err(unknown(node)),
            }
        }
        // Parts that overlap would have to be faded together, on a layer of their own.
        if opacity < 1.0 && (node.has_children() || style.stroke.is_some()) {
            return Err(unknown(node));
        }
        style.fill_opacity *= opacity;
        Ok(style)
    }

    fn paint(&self, path: &Path, canvas: &mut Pixmap) {
        let mut paint = Paint::default();
        if let Some(mut color) = self.fill {
            color.apply_opacity(self.fill_opacity);
            paint.set_color(color);
            canvas.fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
        if let Some(color) = self.stroke {
            paint.set_color(color);
            canvas.stroke_path(path, &paint, &self.pen, self.transform, None);
        }
    }
}

fn path(node: Node) -> Result<Path, Error> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(node.attribute("d").unwrap_or("")) {
        match segment? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish().ok_or_else(|| unknown(node))
}

fn circle(node: Node) -> Result<Path, Error> {
    let [x, y, radius] = ["cx", "cy", "r"].map(|name| number(node.attribute(name).unwrap_or("0")));
    PathBuilder::from_circle(x?, y?, radius?).ok_or_else(|| unknown(node))
}

fn transform(list: &str) -> Result<Transform, Error> {
    let svgtypes::Transform { a, b, c, d, e, f } = list.parse()?;
    Ok(Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32))
}

fn color(text: &str) -> Result<Option<Color>, Error> {
    if text == "none" {
        return Ok(None);
    }
    let svgtypes::Color { red, green, blue, alpha } = text.parse()?;
    Ok(Some(Color::from_rgba8(red, green, blue, alpha)))
}

fn number(text: &str) -> Result<f32, Error> {
    Ok(text.parse::<Number>()?.0 as f32)
}

fn unknown(node: Node) -> Error {
    let attributes: Vec<_> = node.attributes().map(|attribute| attribute.name()).collect();
    Error::Unsupported(format!("<{}> with {}", node.tag_name().name(), attributes.join(", ")))
}
