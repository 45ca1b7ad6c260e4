//! Holds back whatever any widget copies until it has been redacted.

use egui::{Context, Event, FullOutput, OutputCommand, Plugin, RawInput};

#[derive(Default)]
pub struct Clipboard {
    /// Copied, and not yet handed on for redacting.
    held: Option<String>,
    /// What is on its way to the system's clipboard, or there now.
    released: Option<String>,
    /// What that was before it was redacted. A paste within the window gets this, so that cutting
    /// and pasting in an editor leaves no placeholder in a file.
    original: Option<String>,
    is_releasing: bool,
    selection: Selection,
}

/// egui tells which text is selected only by copying it, so one copy is asked for and kept back.
#[derive(Default)]
enum Selection {
    #[default]
    Unwanted,
    Wanted,
    Copying,
    Copied(String),
}

impl Clipboard {
    pub fn take_held(context: &Context) -> Option<String> {
        context.plugin_or_default::<Self>().lock().held.take()
    }

    pub fn ask_for_selection(context: &Context) {
        context.plugin_or_default::<Self>().lock().selection = Selection::Wanted;
        context.request_repaint();
    }

    pub fn take_selection(context: &Context) -> Option<String> {
        match &mut context.plugin_or_default::<Self>().lock().selection {
            Selection::Copied(text) if !text.is_empty() => Some(std::mem::take(text)),
            _ => None,
        }
    }

    pub fn release(context: &Context, text: String, original: Option<String>) {
        let plugin = context.plugin_or_default::<Self>();
        let mut clipboard = plugin.lock();
        (clipboard.released, clipboard.original, clipboard.is_releasing) =
            (Some(text), original, true);
    }
}

impl Plugin for Clipboard {
    fn debug_name(&self) -> &'static str {
        "Clipboard"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if matches!(self.selection, Selection::Wanted) && !input.events.contains(&Event::Copy) {
            self.selection = Selection::Copying;
            input.events.push(Event::Copy);
        }
        let Some((released, original)) = self.released.as_ref().zip(self.original.as_ref()) else {
            return;
        };
        for event in &mut input.events {
            if let Event::Paste(text) = event
                && text.lines().eq(released.lines())
            {
                text.clone_from(original);
            }
        }
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let commands = &mut output.platform_output.commands;
        for command in
            commands.extract_if(.., |command| matches!(command, OutputCommand::CopyText(_)))
        {
            match (command, &self.selection) {
                (OutputCommand::CopyText(text), Selection::Copying) => {
                    self.selection = Selection::Copied(text)
                }
                (OutputCommand::CopyText(text), _) => self.held = Some(text),
                _ => {}
            }
            context.request_repaint();
        }
        if matches!(self.selection, Selection::Copying) {
            self.selection = Selection::Unwanted;
        }
        if std::mem::take(&mut self.is_releasing) {
            commands.extend(self.released.clone().map(OutputCommand::CopyText));
        }
    }
}
