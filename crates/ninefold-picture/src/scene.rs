//! What is drawn, in terms that SVG, PNG and PDF all have. The origin is at the top left.

pub(crate) type Colour = [u8; 3];
pub(crate) type Point = (f32, f32);

pub(crate) const PAPER: Colour = [255; 3];
pub(crate) const INK: Colour = [24; 3];
pub(crate) const QUIET_INK: Colour = [96; 3];

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Rect {
        width: f32,
        height: f32,
    },
    /// Around the item's place.
    Disc {
        radius: f32,
    },
    /// An open line with round ends, its points relative to the item's place and times `size`.
    Stroke {
        points: &'static [Point],
        size: f32,
        width: f32,
    },
    /// Closed and filled, its points as for a stroke.
    Polygon {
        points: &'static [Point],
        size: f32,
    },
    /// One line of type, from the left end of its baseline. A number in a cell is `exact`: it must
    /// look the same everywhere, and needs only the characters of `font::OUTLINES`.
    Text {
        text: String,
        size: f32,
        exact: bool,
    },
    /// Only a proof sheet has one, and so only a PDF draws it.
    Image {
        pixels: Box<ninefold::Grid<Colour>>,
        width: f32,
        height: f32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) at: Point,
    pub(crate) colour: Colour,
    pub(crate) shape: Shape,
}

/// Items from back to front, on white paper.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) items: Vec<Item>,
}

impl Scene {
    pub(crate) fn new(width: f32, height: f32) -> Self {
        Self { width, height, items: Vec::new() }
    }

    pub(crate) fn add(&mut self, at: Point, colour: Colour, shape: Shape) {
        self.items.push(Item { at, colour, shape });
    }

    pub(crate) fn rect(&mut self, at: Point, width: f32, height: f32, colour: Colour) {
        self.add(at, colour, Shape::Rect { width, height });
    }

    /// The rim of a rectangle, drawn inside it.
    pub(crate) fn frame(&mut self, (x, y): Point, (width, height): Point, thickness: f32, colour: Colour) {
        for far in [0.0, 1.0] {
            self.rect((x, y + far * (height - thickness)), width, thickness, colour);
            self.rect((x + far * (width - thickness), y), thickness, height, colour);
        }
    }

    pub(crate) fn text(&mut self, at: Point, text: &str, size: f32, colour: Colour) {
        self.add(at, colour, Shape::Text { text: text.to_owned(), size, exact: false });
    }

    /// Draws `other` with its top left corner at `at`.
    pub(crate) fn place(&mut self, other: Self, at: Point) {
        self.items.extend(
            other.items.into_iter().map(|item| Item { at: (at.0 + item.at.0, at.1 + item.at.1), ..item }),
        );
    }

    pub(crate) fn scaled(mut self, scale: f32) -> Self {
        for item in &mut self.items {
            item.at = (item.at.0 * scale, item.at.1 * scale);
            match &mut item.shape {
                Shape::Rect { width: a, height: b } | Shape::Stroke { size: a, width: b, .. } => {
                    (*a, *b) = (*a * scale, *b * scale);
                }
                Shape::Image { width, height, .. } => (*width, *height) = (*width * scale, *height * scale),
                Shape::Disc { radius: a } | Shape::Polygon { size: a, .. } | Shape::Text { size: a, .. } => {
                    *a *= scale;
                }
            }
        }
        Self { width: self.width * scale, height: self.height * scale, ..self }
    }

    /// Draws `other` below what is there, flush left.
    pub(crate) fn append(&mut self, other: Self) {
        let top = self.height;
        (self.width, self.height) = (self.width.max(other.width), top + other.height);
        self.place(other, (0.0, top));
    }

    /// The scenes one below the other, flush left.
    pub(crate) fn column(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut column = Self::default();
        parts.into_iter().for_each(|part| column.append(part));
        column
    }

    /// The scenes one below the other, centred, at whole units so that lines stay on pixels.
    pub(crate) fn stack<const N: usize>(parts: [Self; N], margin: f32) -> Self {
        let width = parts.iter().map(|part| part.width.ceil()).fold(0.0, f32::max) + 2.0 * margin;
        let mut stack = Self::new(width, margin);
        for part in parts {
            let at = (((width - part.width) / 2.0).round(), stack.height);
            stack.height += part.height.ceil();
            stack.place(part, at);
        }
        stack.height += margin;
        stack
    }

    /// No larger than this.
    pub(crate) fn shrunk_to(self, width: f32, height: f32) -> Self {
        let scale = (width / self.width).min(height / self.height).min(1.0);
        self.scaled(scale)
    }

    /// With each colour as a light grey, which shows on both ink and paper.
    pub(crate) fn greyed(mut self) -> Self {
        for Item { colour, .. } in &mut self.items {
            if colour.iter().any(|&channel| channel != colour[0]) {
                *colour = [128 + colour[1] / 2; 3];
            }
        }
        self
    }
}

impl Item {
    /// Where the points of a stroke or polygon lie in the scene.
    pub(crate) fn trace(&self, points: &'static [Point], size: f32) -> impl Iterator<Item = Point> + use<> {
        let (x, y) = self.at;
        points.iter().map(move |point| (x + point.0 * size, y + point.1 * size))
    }
}
