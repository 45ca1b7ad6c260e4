//! Markdown as it reads. HTML stays text, and no link or image is followed.

use ctxpane_workbench::files::Draft;
use egui::text::LayoutJob;
use egui::{Align2, Rect, ScrollArea, Stroke, TextFormat, Ui, pos2, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::theme::{GAP, Palette, fonts, palette};
use crate::widgets::{text, within};

const INDENT: f32 = 20.0;

#[derive(Default)]
pub struct Preview {
    /// The revision and the theme that the blocks were made for.
    made_for: Option<(u64, bool)>,
    blocks: Vec<Block>,
}

/// A paragraph, a line of code or a table's row.
#[derive(Default)]
struct Block {
    cells: Vec<LayoutJob>,
    depth: usize,
    marker: String,
    form: Form,
    /// A guess until it has been on screen.
    height: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Form {
    #[default]
    Text,
    Heading,
    Code,
    /// With a line under it.
    Ruled,
}

struct Builder {
    palette: &'static Palette,
    blocks: Vec<Block>,
    open: Block,
    formats: Vec<TextFormat>,
    /// For each list or quote that we are in, its next number if it has them.
    lists: Vec<Option<u64>>,
    is_code: bool,
}

impl Builder {
    fn close(&mut self, form: Form) {
        if !self.open.cells.is_empty() || form == Form::Ruled {
            self.blocks.push(Block {
                depth: self.lists.len().min(12),
                form,
                height: 24.0,
                ..std::mem::take(&mut self.open)
            });
        }
    }

    fn format(&self) -> TextFormat {
        self.formats
            .last()
            .cloned()
            .unwrap_or_else(|| TextFormat::simple(fonts::BODY, self.palette.text))
    }

    fn write(&mut self, words: &str, format: TextFormat) {
        if self.open.cells.is_empty() {
            self.open.cells.push(LayoutJob::default());
        }
        self.open
            .cells
            .last_mut()
            .into_iter()
            .for_each(|cell| cell.append(&ctxpane_text::printable(words), 0.0, format.clone()));
    }

    fn start(&mut self, tag: &Tag<'_>) {
        let mut format = self.format();
        match tag {
            Tag::Heading { level, .. } => {
                format.font_id = fonts::strong(
                    [20.0, 17.0, 15.0].get(*level as usize - 1).copied().unwrap_or(14.0),
                )
            }
            Tag::Strong | Tag::TableHead => format.font_id = fonts::strong(format.font_id.size),
            Tag::Emphasis => format.color = self.palette.muted,
            Tag::Strikethrough => format.strikethrough = Stroke::new(1.0, self.palette.muted),
            Tag::Link { .. } | Tag::Image { .. } => format.color = self.palette.accent,
            Tag::TableCell => self.open.cells.push(LayoutJob::default()),
            Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::MetadataBlock(_) => {
                self.close(Form::Text);
                (self.is_code, format.font_id) = (true, fonts::CODE);
            }
            Tag::List(_) | Tag::BlockQuote(_) => {
                self.close(Form::Text);
                self.lists.push(if let Tag::List(first) = tag { *first } else { None });
                format.color =
                    if matches!(tag, Tag::List(_)) { format.color } else { self.palette.muted };
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                self.open.marker = number.map_or("•".to_owned(), |number| format!("{number}."));
            }
            _ => {}
        }
        self.formats.push(format);
    }

    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(&tag),
            Event::End(tag) => {
                self.formats.pop();
                match tag {
                    TagEnd::Heading(_) => self.close(Form::Heading),
                    TagEnd::Paragraph | TagEnd::Item => self.close(Form::Text),
                    TagEnd::TableHead | TagEnd::TableRow => self.close(Form::Ruled),
                    TagEnd::List(_) | TagEnd::BlockQuote(_) => _ = self.lists.pop(),
                    _ => self.is_code = false,
                }
            }
            Event::Text(code) | Event::Html(code) if self.is_code => {
                for line in code.lines() {
                    self.write(if line.is_empty() { " " } else { line }, self.format());
                    self.close(Form::Code);
                }
            }
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => {
                self.write(&words, self.format())
            }
            Event::Code(code) => self.write(
                &code,
                TextFormat {
                    font_id: fonts::CODE,
                    background: self.palette.sunken,
                    ..self.format()
                },
            ),
            // Notes put each field on a line of its own, and mean it.
            Event::SoftBreak | Event::HardBreak => self.write("\n", self.format()),
            Event::TaskListMarker(is_done) => {
                self.open.marker = (if is_done { "✓" } else { "○" }).to_owned()
            }
            Event::Rule => self.close(Form::Ruled),
            _ => {}
        }
    }
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, draft: &Draft) {
        let palette = palette(ui);
        if self.made_for.replace((draft.revision(), ui.visuals().dark_mode)) != self.made_for {
            let mut options =
                Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
            options
                .set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, draft.text().starts_with("---"));
            let mut builder = Builder {
                palette,
                blocks: Vec::new(),
                open: Block::default(),
                formats: Vec::new(),
                lists: Vec::new(),
                is_code: false,
            };
            Parser::new_ext(draft.text(), options).for_each(|event| builder.take(event));
            self.blocks = builder.blocks;
        }
        within(ui, rect, |ui| {
            ScrollArea::vertical()
                .id_salt(("preview", &draft.path))
                .auto_shrink(false)
                .show_viewport(ui, |ui, visible| {
                    let (origin, mut top) = (ui.max_rect().min, 0.0);
                    for block in &mut self.blocks {
                        if top + block.height >= visible.top() && top <= visible.bottom() {
                            block.height = block.paint(
                                ui,
                                Rect::from_min_size(
                                    origin + vec2(0.0, top),
                                    vec2(rect.width() - 12.0, 0.0),
                                ),
                            );
                        }
                        top += block.height;
                    }
                    ui.set_height(top);
                });
        });
    }
}

impl Block {
    /// Returns its height.
    fn paint(&self, ui: &Ui, place: Rect) -> f32 {
        let (palette, painter) = (palette(ui), ui.painter());
        let place = place.with_min_x(place.left() + self.depth as f32 * INDENT);
        let (above, below, inset) = match self.form {
            Form::Text => (2.0, 5.0, 0.0),
            Form::Heading => (10.0, 6.0, 0.0),
            Form::Code => (2.0, 2.0, GAP),
            Form::Ruled => (6.0, 6.0, 0.0),
        };
        let width = place.width() / self.cells.len().max(1) as f32;
        let lay_out = |cell: &LayoutJob| {
            let mut job = cell.clone();
            job.wrap.max_width = width - GAP - inset;
            painter.layout_job(job)
        };
        let galleys: Vec<_> = self.cells.iter().map(lay_out).collect();
        let height =
            (above + galleys.iter().map(|galley| galley.size().y).fold(0.0, f32::max) + below)
                .round();
        match self.form {
            Form::Code => {
                _ = painter.rect_filled(place.with_max_y(place.top() + height), 0.0, palette.sunken)
            }
            Form::Ruled => {
                _ = painter.hline(
                    place.x_range(),
                    place.top() + height - 1.0,
                    Stroke::new(1.0, palette.border),
                )
            }
            Form::Text | Form::Heading => {}
        }
        let margin = Rect::from_min_size(
            pos2(place.left() - 2.0 * INDENT, place.top() + above),
            vec2(2.0 * INDENT - 5.0, 18.0),
        );
        text::paint(
            painter,
            margin,
            Align2::RIGHT_CENTER,
            &self.marker,
            fonts::SMALL,
            palette.muted,
        );
        for (column, galley) in galleys.into_iter().enumerate() {
            painter.galley(
                place.min + vec2(inset + column as f32 * width, above),
                galley,
                palette.text,
            );
        }
        height
    }
}
