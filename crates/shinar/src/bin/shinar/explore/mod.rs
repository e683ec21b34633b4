//! `shinar explore`: a page that shows each stage of compiling. Its sources are in `explorer/`.
//!
//! ```text
//! page ──HTTP──> server ──lines of JSON──> worker process: session ──> syntax, scopes, steps, output
//! ```

mod changes;
mod imports;
mod mentions;
mod protocol;
mod scopes;
mod server;
mod session;
mod settings;
mod syntax;
mod views;
mod worker;

use std::fs;
use std::path::{Path, PathBuf};

use protocol::{MAX_TEXT_BYTES, too_large};

use crate::Result;
use crate::arguments::Arguments;
use crate::files::failure;
use crate::vue::Format;

#[derive(clap::Args)]
pub struct Explore {
    /// The file to open [default: samples]
    file: Option<PathBuf>,
    /// The port to listen on; 0 is any free one [default: 7447, or any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[arg(long, hide = true)]
    worker: bool,
}

impl Explore {
    /// Runs until it is interrupted.
    pub fn run(&self, arguments: &Arguments) -> Result<()> {
        let file = self.file.as_deref();
        if self.worker {
            return worker::serve(session::Session::new(arguments.options(), file));
        }
        file.map(read).transpose()?;
        server::serve(self.port, file)
    }
}

/// The text of FILE as it is now.
fn read(file: &Path) -> Result<String> {
    let (metadata, name) = (fs::metadata(file).map_err(failure("read", file))?, file.display());
    if !metadata.is_file() || Format::of(file).is_some_and(|format| format != Format::Component) {
        return Err(format!("{name} is not a script or a Vue component.").into());
    }
    if metadata.len() > MAX_TEXT_BYTES as u64 {
        return Err(format!("{name}: {}", too_large()).into());
    }
    Ok(fs::read_to_string(file).map_err(failure("read", file))?)
}
