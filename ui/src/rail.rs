//! The views, and the sessions: live ones first and the rest by project, each with a gauge.

use std::collections::HashSet;

use ctxpane_language::figures::percent;
use ctxpane_language::{Language, say};
use ctxpane_workbench::live::{Command, Scene};
use ctxpane_workbench::{Listed, Moment, Project, by_project, wording};
use egui::{Align2, Rect, Response, ScrollArea, Stroke, Ui, Vec2, vec2};
use jiff::Timestamp;

use crate::feed::Feed;
use crate::theme::{CONTROL_HEIGHT, GAP, fonts, palette};
use crate::widgets::{Button, clickable, gauge, icons, text, within};
use crate::{Intent, Shell, View};

const VIEW_HEIGHT: f32 = 34.0;
const SHOWN_OF_A_PROJECT: usize = 3;

#[derive(Default)]
pub struct Rail {
    unfolded: HashSet<Option<Project>>,
}

enum Row<'a> {
    Live,
    Project(&'a Option<Project>),
    Session(&'a Listed),
    Fold(&'a Option<Project>, usize),
}

impl Row<'_> {
    fn height(&self) -> f32 {
        match self {
            Self::Live | Self::Project(_) => 36.0,
            Self::Session(_) => 62.0,
            Self::Fold(..) => CONTROL_HEIGHT,
        }
    }
}

impl Rail {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, feed: &Feed, shell: &mut Shell) {
        let (language, palette) = (shell.language, palette(ui));
        ui.painter().rect_filled(rect, 0.0, palette.surface);
        ui.painter().vline(rect.right() - 0.5, rect.y_range(), Stroke::new(1.0, palette.border));
        let (brand, rest) = rect.shrink2(vec2(10.0, 0.0)).split_top_bottom_at_y(rect.top() + 52.0);
        let (views, rest) =
            rest.split_top_bottom_at_y(rest.top() + View::ALL.len() as f32 * VIEW_HEIGHT + 4.0);
        let (list, footer) = rest.split_top_bottom_at_y(rect.bottom() - 52.0);
        let at_risk = feed.report().map_or(0, |report| report.outlook.account.at_risk().count());
        show_views(ui, views, at_risk, shell);
        let mark = Rect::from_min_size(brand.min + vec2(10.0, 22.0), Vec2::splat(18.0));
        icons::logo(ui.painter(), mark, palette);
        let name = Rect::from_x_y_ranges(mark.right() + GAP..=brand.right(), mark.y_range());
        text::paint(
            ui.painter(),
            name,
            Align2::LEFT_CENTER,
            "ctxpane",
            fonts::strong(17.0),
            palette.text,
        );

        let now = Timestamp::now();
        let sessions = feed.sessions.as_deref().unwrap_or_default();
        let rows = self.rows(sessions, now);
        let next_to_end =
            sessions.iter().map(Listed::live_until).filter(|&until| until > now).min();
        if let Some(until) = next_to_end {
            ui.ctx().request_repaint_after(until.duration_since(now).unsigned_abs());
        }
        within(ui, list, |ui| {
            ScrollArea::vertical().id_salt("rail").auto_shrink(false).show_viewport(
                ui,
                |ui, visible| {
                    ui.set_height(rows.iter().map(Row::height).sum());
                    let (origin, mut top) = (ui.max_rect().min, 0.0);
                    for row in &rows {
                        // A row past each edge is kept, so that Tab can move on to it.
                        if (visible.top() - 200.0..visible.bottom() + 140.0).contains(&top) {
                            let rect = Rect::from_min_size(
                                origin + vec2(0.0, top),
                                vec2(list.width(), row.height()),
                            );
                            self.show_row(ui, rect, row, feed.scene.as_deref(), now, shell);
                        }
                        top += row.height();
                    }
                },
            );
        });
        within(ui, footer.shrink2(vec2(6.0, 12.0)), |ui| {
            ui.horizontal(|ui| {
                let shortcut = ui.ctx().format_shortcut(&crate::app::OPEN);
                let hint = say!(language, "open-hint", shortcut = shortcut);
                if ui.add(Button::new(say!(language, "open"))).on_hover_text(hint).clicked() {
                    shell.intents.push(Intent::ChooseFile);
                }
                if feed.demo.is_some()
                    && ui.add(Button::new(say!(language, "demo-leave"))).clicked()
                {
                    shell.intents.push(Intent::LeaveDemo);
                }
            });
        });
    }

    fn rows<'a>(&self, sessions: &'a [Listed], now: Timestamp) -> Vec<Row<'a>> {
        let (live, earlier) =
            sessions.split_at(sessions.partition_point(|listed| listed.live_until() > now));
        let mut rows = Vec::from_iter((!live.is_empty()).then_some(Row::Live));
        rows.extend(live.iter().map(Row::Session));
        for group in by_project(earlier) {
            let (project, hidden) =
                (&group[0].project, group.len().saturating_sub(SHOWN_OF_A_PROJECT));
            let shown =
                if self.unfolded.contains(project) { group.len() } else { SHOWN_OF_A_PROJECT };
            rows.push(Row::Project(project));
            rows.extend(group.into_iter().take(shown).map(Row::Session));
            rows.extend((hidden > 0).then_some(Row::Fold(project, hidden)));
        }
        rows
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        row: &Row<'_>,
        scene: Option<&Scene>,
        now: Timestamp,
        shell: &mut Shell,
    ) {
        let (language, palette) = (shell.language, palette(ui));
        let inner = rect.shrink2(vec2(10.0, 0.0));
        let heading = inner.with_min_y(rect.top() + 14.0);
        match *row {
            Row::Live => {
                ui.painter().circle_filled(heading.left_top() + vec2(3.5, 8.0), 3.5, palette.good);
                let place = heading.with_min_x(heading.left() + 13.0);
                within(ui, place, |ui| {
                    text::single(
                        ui,
                        say!(language, "rail-live"),
                        fonts::strong(12.0),
                        palette.muted,
                    )
                });
            }
            Row::Project(project) => {
                let name = project
                    .as_ref()
                    .map_or_else(|| say!(language, "rail-no-project"), Project::name);
                let label = within(ui, heading, |ui| {
                    text::single(ui, name, fonts::strong(12.0), palette.muted)
                });
                if let Some(project) = project {
                    label.on_hover_text(ctxpane_text::one_line(
                        &project.root.to_string_lossy(),
                        300,
                    ));
                }
            }
            Row::Fold(project, hidden) => {
                let is_unfolded = self.unfolded.contains(project);
                let label = if is_unfolded {
                    say!(language, "show-fewer")
                } else {
                    say!(language, "show-more", count = hidden)
                };
                let response =
                    clickable(ui, rect, egui::Id::unique(("fold", project)), &label, false);
                text::paint(
                    ui.painter(),
                    inner,
                    Align2::LEFT_CENTER,
                    label,
                    fonts::CAPTION,
                    palette.accent,
                );
                if response.clicked() && !self.unfolded.remove(project) {
                    self.unfolded.insert(project.clone());
                }
            }
            Row::Session(listed) => {
                if session(ui, rect.shrink2(vec2(0.0, 1.0)), listed, scene, now, language).clicked()
                {
                    shell.ask(Command::Open(listed.locator.clone()));
                }
            }
        }
    }
}

fn show_views(ui: &Ui, rect: Rect, at_risk: usize, shell: &mut Shell) {
    let (palette, mut row) =
        (palette(ui), rect.with_max_y(rect.top() + VIEW_HEIGHT - 2.0).translate(vec2(0.0, 4.0)));
    for (view, key, shortcut) in View::ALL {
        let (name, is_shown) = (say!(shell.language, key), shell.view == view);
        let count = Some(at_risk).filter(|&count| view == View::Compaction && count > 0);
        let spoken = count.map_or(name.clone(), |count| {
            say!(shell.language, "view-count", view = &name, count = count)
        });
        let response = clickable(ui, row, egui::Id::unique(key), &spoken, is_shown);
        if let Some(count) = count {
            let figure = text::line(
                ui.painter(),
                count.to_string(),
                fonts::strong(12.0),
                palette.error,
                f32::INFINITY,
            );
            let badge = Align2::RIGHT_CENTER.align_size_within_rect(
                vec2(figure.size().x + 14.0, 20.0),
                row.shrink2(vec2(8.0, 0.0)),
            );
            ui.painter().rect_filled(badge, 10.0, palette.tint(palette.error));
            ui.painter().galley(badge.center() - figure.size() / 2.0, figure, palette.error);
        }
        let font = if is_shown { fonts::strong(14.0) } else { fonts::BODY };
        text::paint(
            ui.painter(),
            row.shrink2(vec2(10.0, 0.0)),
            Align2::LEFT_CENTER,
            name,
            font,
            if is_shown { palette.accent } else { palette.text },
        );
        if response.on_hover_text(ui.ctx().format_shortcut(&shortcut)).clicked()
            || ui.input_mut(|input| input.consume_shortcut(&shortcut))
        {
            shell.intents.push(Intent::Show(view));
        }
        row = row.translate(vec2(0.0, VIEW_HEIGHT));
    }
}

fn session(
    ui: &Ui,
    rect: Rect,
    listed: &Listed,
    scene: Option<&Scene>,
    now: Timestamp,
    language: Language,
) -> Response {
    let (palette, painter) = (palette(ui), ui.painter());
    let is_open = scene.is_some_and(|scene| {
        scene.parent.as_ref().map_or(&scene.snapshot.locator, |parent| &parent.root)
            == &listed.locator
    });
    // The open session is known better than the list knows it, and the two must agree.
    let present = scene
        .map(|scene| &scene.snapshot)
        .filter(|shown| shown.locator == listed.locator && shown.contents.moment == Moment::Now);
    let (tokens, window) = present.map_or((listed.context, listed.window), |shown| {
        (Some(shown.contents.total), shown.window)
    });
    let share = tokens.map_or_else(|| "–".to_owned(), |tokens| percent(tokens, window.tokens));
    let title = wording::title(language, listed.title.as_deref());
    let agent = listed.locator.agent.name();
    let detail = match &listed.project {
        Some(project) if listed.live_until() > now => format!("{} · {agent}", project.name()),
        _ => format!("{agent} · {}", wording::age(language, listed.modified, now)),
    };
    let response = clickable(
        ui,
        rect,
        egui::Id::unique(&listed.locator),
        &format!("{title}, {detail}, {share}"),
        is_open,
    );

    let inner = rect.shrink2(vec2(10.0, 7.0));
    let first = inner.with_max_y(inner.top() + 18.0);
    let figure =
        text::paint(painter, first, Align2::RIGHT_CENTER, share, fonts::CAPTION, palette.muted);
    let font = if is_open { fonts::strong(13.0) } else { fonts::SMALL };
    let name = first.with_max_x(figure.left() - GAP);
    let is_cut = text::paint(painter, name, Align2::LEFT_CENTER, &title, font, palette.text)
        .width()
        > name.width() - 16.0;
    text::paint(
        painter,
        first.translate(vec2(0.0, 18.0)),
        Align2::LEFT_CENTER,
        detail,
        fonts::CAPTION,
        palette.muted,
    );
    let tokens = tokens.unwrap_or(0);
    let colour = palette.urgency(tokens, window.compacts_at.unwrap_or(window.tokens));
    gauge(ui, inner.with_min_y(inner.bottom() - 4.0), tokens as f32 / window.tokens as f32, colour);
    if is_cut { response.on_hover_text(title) } else { response }
}
