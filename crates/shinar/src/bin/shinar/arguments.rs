//! The flags, which are those of `@babel/cli`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
use shinar::config::{Value, json};

const CONFIG: &str = "Configuration";
const FILES: &str = "Files";
const OUTPUT: &str = "Output";

const SOURCE_MAPS: [&str; 4] = ["true", "false", "inline", "both"];
const COMPACT: [&str; 3] = ["true", "false", "auto"];

/// Compiles JavaScript, JSX, TypeScript and Flow, as the project's Babel configuration says.
#[derive(Parser)]
#[command(name = "shinar", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(after_help = "Example: shinar src --out-dir dist --source-maps")]
pub struct Arguments {
    #[command(subcommand)]
    pub inspection: Option<Inspection>,
    /// Files and folders to compile, or globs that match them. With none, reads standard input
    pub paths: Vec<PathBuf>,

    /// Write a file into this folder for each source
    #[arg(short = 'd', long, value_name = "FOLDER", help_heading = FILES, requires = "paths")]
    pub out_dir: Option<PathBuf>,
    /// Write all output into this file, in place of standard output
    #[arg(short, long, value_name = "FILE", help_heading = FILES, conflicts_with = "out_dir")]
    pub out_file: Option<PathBuf>,
    /// The files of a folder to compile [default: .js,.jsx,.es6,.es,.mjs,.cjs, and TypeScript where it is configured]
    #[arg(short = 'x', long, value_name = "LIST", value_delimiter = ',', help_heading = FILES)]
    pub extensions: Vec<String>,
    /// The extension of the files in --out-dir [default: .js]
    #[arg(long, value_name = "EXTENSION", help_heading = FILES, requires = "out_dir")]
    pub out_file_extension: Option<String>,
    /// Give each file in --out-dir the extension of its source
    #[arg(long, help_heading = FILES, requires = "out_dir", conflicts_with = "out_file_extension")]
    pub keep_file_extension: bool,
    /// Compile the templates of .vue files for rendering on a server
    #[arg(long, help_heading = FILES, requires = "out_dir")]
    pub vue_ssr: bool,
    /// A folder in which Sass looks for imports; may be given several times
    #[arg(long, help_heading = FILES, requires = "out_dir", value_name = "DIR")]
    pub load_path: Vec<PathBuf>,
    /// Take --out-dir from each path that is given, and not from the working folder
    #[arg(long, help_heading = FILES, requires = "out_dir")]
    pub relative: bool,
    /// Copy the files that are not compiled into --out-dir
    #[arg(short = 'D', long, help_heading = FILES, requires = "out_dir")]
    pub copy_files: bool,
    /// Do not copy the files that the configuration ignores
    #[arg(long, help_heading = FILES)]
    pub no_copy_ignored: bool,
    /// Also take the files and folders whose names start with a dot
    #[arg(long, help_heading = FILES)]
    pub include_dotfiles: bool,
    /// Empty --out-dir first. A folder that holds a source is refused
    #[arg(long, help_heading = FILES, requires = "out_dir", conflicts_with = "relative")]
    pub delete_dir_on_start: bool,
    /// Keep running, and compile again what changes
    #[arg(short, long, help_heading = FILES, requires = "paths")]
    pub watch: bool,
    /// With --watch, compile nothing until it changes
    #[arg(long, help_heading = FILES, requires = "watch")]
    pub skip_initial_build: bool,
    /// The name that standard input goes by [default: stdin.js]
    #[arg(short, long, value_name = "FILE", help_heading = FILES, conflicts_with = "paths")]
    pub filename: Option<PathBuf>,

    /// Presets to add, such as @babel/preset-env
    #[arg(long, value_name = "LIST", value_delimiter = ',', global = true, help_heading = CONFIG)]
    presets: Vec<String>,
    /// Plugins to add
    #[arg(long, value_name = "LIST", value_delimiter = ',', global = true, help_heading = CONFIG)]
    plugins: Vec<String>,
    /// Use this file in place of babel.config.*
    #[arg(long, value_name = "FILE", global = true, help_heading = CONFIG)]
    config_file: Option<String>,
    /// Look for no .babelrc or .babelignore
    #[arg(long, global = true, help_heading = CONFIG)]
    no_babelrc: bool,
    /// The block of "env" to use [default: BABEL_ENV, NODE_ENV or development]
    #[arg(long, value_name = "NAME", global = true, help_heading = CONFIG)]
    env_name: Option<String>,
    /// Where to look for babel.config.*
    #[arg(long, value_name = "MODE", value_parser = ["root", "upward", "upward-optional"], global = true, help_heading = CONFIG)]
    root_mode: Option<String>,
    /// How to read the sources
    #[arg(long, value_name = "TYPE", value_parser = ["module", "script", "commonjs", "unambiguous"], global = true, help_heading = CONFIG)]
    source_type: Option<String>,
    /// Patterns of files not to compile
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = CONFIG)]
    ignore: Vec<String>,
    /// Patterns of the only files to compile
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = CONFIG)]
    only: Vec<String>,

    /// Write source maps: beside the code, inside it, or both
    #[arg(short, long, value_name = "KIND", value_parser = SOURCE_MAPS, help_heading = OUTPUT)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    source_maps: Option<String>,
    /// The "file" of a source map
    #[arg(long, value_name = "NAME", help_heading = OUTPUT)]
    source_map_target: Option<String>,
    /// What a source map calls its source
    #[arg(long, value_name = "NAME", help_heading = OUTPUT)]
    source_file_name: Option<String>,
    /// The "sourceRoot" of a source map
    #[arg(long, value_name = "PATH", help_heading = OUTPUT)]
    source_root: Option<String>,
    /// Leave out comments, except those with @license or @preserve
    #[arg(long, help_heading = OUTPUT)]
    no_comments: bool,
    /// Leave out needless white space
    #[arg(long, value_name = "WHEN", value_parser = COMPACT, help_heading = OUTPUT)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    compact: Option<String>,
    /// The same as --compact
    #[arg(long, help_heading = OUTPUT)]
    minified: bool,
    /// Keep statements on the lines that they have in the source
    #[arg(long, help_heading = OUTPUT)]
    retain_lines: bool,
    /// A comment to put before each helper
    #[arg(long, value_name = "TEXT", help_heading = OUTPUT)]
    auxiliary_comment_before: Option<String>,
    /// A comment to put after each helper
    #[arg(long, value_name = "TEXT", help_heading = OUTPUT)]
    auxiliary_comment_after: Option<String>,
    /// Name AMD, UMD and SystemJS modules after their files
    #[arg(short = 'M', long, help_heading = OUTPUT)]
    module_ids: bool,
    /// The name of such a module
    #[arg(long, value_name = "NAME", help_heading = OUTPUT)]
    module_id: Option<String>,
    /// What the names of such modules start with
    #[arg(long, value_name = "NAME", help_heading = OUTPUT)]
    module_root: Option<String>,

    /// Run JavaScript plugins in a Node process for each core. Only for plugins that keep nothing between files
    #[arg(long)]
    pub parallel_plugins: bool,
    /// List each file that is written
    #[arg(long)]
    pub verbose: bool,
    /// Show each step that changes a file on standard error: its diff, its time and why it ran
    #[arg(long, requires = "paths")]
    pub trace: bool,
    /// Print nothing but errors
    #[arg(long, conflicts_with = "verbose")]
    pub quiet: bool,

    // Code frames have no colour to begin with.
    #[arg(long, hide = true)]
    no_highlight_code: bool,
    #[arg(long, hide = true, conflicts_with = "no_copy_ignored")]
    copy_ignored: bool,
}

#[derive(Subcommand)]
pub enum Inspection {
    /// Print the tokens of a file, as JSON in the shape of Babel's
    Tokens { file: PathBuf },
    /// Print the syntax tree of a file, as JSON in the shape of Babel's
    Ast { file: PathBuf },
    /// Show what applies to a file, where each part is from, and which plugins run in Node
    Config { file: PathBuf },
    /// Serve a page that shows what each stage of compiling does to a file
    Explore(crate::explore::Explore),
    /// Print a script that completes flags in a shell
    Completions { shell: clap_complete::Shell },
}

impl Arguments {
    pub fn of_process() -> Self {
        // A flag whose value is optional takes the next word only if it is one of its values, so `-s src` works.
        let mut words: Vec<OsString> = Vec::new();
        for word in std::env::args_os() {
            let values: &[&str] = match words.last().and_then(|last| last.to_str()) {
                Some("-s" | "--source-maps") => &SOURCE_MAPS,
                Some("--compact") => &COMPACT,
                _ => &[],
            };
            match words.last_mut() {
                Some(flag) if values.iter().any(|value| word == *value) => flag.extend(["=".into(), word]),
                _ => words.push(word),
            }
        }
        let arguments = Self::parse_from(words);
        Self { paths: arguments.paths.into_iter().flat_map(crate::glob::expand).collect(), ..arguments }
    }

    /// The `file` of the source map for an output.
    pub fn map_target(&self, output: Option<&Path>) -> Option<String> {
        self.source_map_target.clone().or_else(|| Some(output?.file_name()?.to_string_lossy().into()))
    }

    /// The flags as options of Babel's. One that is not given is `null`, and leaves the matter to config files.
    pub fn options(&self) -> Value {
        let list = |items: &[String]| (!items.is_empty()).then(|| json!(items));
        let word = |word: &Option<String>| word.as_deref().map(|word| word.parse().map_or(json!(word), Value::Bool));
        json!({
            "caller": { "name": "@babel/cli" },
            "presets": self.presets,
            "plugins": self.plugins,
            "configFile": self.config_file,
            "babelrc": self.no_babelrc.then_some(false),
            "envName": self.env_name,
            "rootMode": self.root_mode,
            "sourceType": self.source_type,
            "ignore": list(&self.ignore),
            "only": list(&self.only),
            "sourceMaps": word(&self.source_maps),
            "sourceFileName": self.source_file_name,
            "sourceRoot": self.source_root,
            "comments": self.no_comments.then_some(false),
            "compact": word(&self.compact),
            "minified": self.minified.then_some(true),
            "retainLines": self.retain_lines.then_some(true),
            "auxiliaryCommentBefore": self.auxiliary_comment_before,
            "auxiliaryCommentAfter": self.auxiliary_comment_after,
            "moduleIds": self.module_ids.then_some(true),
            "moduleId": self.module_id,
            "moduleRoot": self.module_root,
        })
    }
}
