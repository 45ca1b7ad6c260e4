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
}

impl Clipboard {
    pub fn take_held(context: &Context) -> Option<String> {
        context.plugin_or_default::<Self>().lock().held.take()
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
            if let OutputCommand::CopyText(text) = command {
                self.held = Some(text);
                context.request_repaint();
            }
        }
        if std::mem::take(&mut self.is_releasing) {
            commands.extend(self.released.clone().map(OutputCommand::CopyText));
        }
    }
}
