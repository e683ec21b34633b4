//! `<img src="./a.png">` -> `import _imports_0 from "./a.png"` and `{ src: _imports_0 }`.

use super::compiler::Compiler;
use super::js::{Code, Constancy, Js};
use super::{AssetUrls, text};

fn is_external(url: &str) -> bool {
    let is_scheme = |name: &str| name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    url.starts_with("//") || url.trim_start().split_once(':').is_some_and(|(name, _)| is_scheme(name))
}

/// The attributes in which `#a` is a part of this page, and not a subpath import.
fn holds_file(tag: &str, attribute: &str) -> bool {
    matches!((tag, attribute), ("video" | "source" | "img", "src") | ("video", "poster"))
}

impl AssetUrls {
    fn covers(&self, tag: &str, attribute: &str) -> bool {
        match &self.tags {
            None => holds_file(tag, attribute) || matches!((tag, attribute), ("image" | "use", "href" | "xlink:href")),
            Some(tags) => {
                tags.iter().any(|(it, names)| (it == tag || it == "*") && names.iter().any(|it| it == attribute))
            }
        }
    }

    fn takes(&self, url: &str) -> bool {
        !url.is_empty()
            && url != "#"
            && !is_external(url)
            && (self.include_absolute || url.starts_with(['.', '~', '@', '#']))
    }

    fn rebased(&self, url: &str) -> Option<String> {
        let base = self.base.as_deref().filter(|base| !base.is_empty() && url.starts_with('.'))?;
        let host_start = base.find("//").filter(|&at| at == 0 || base[..at].ends_with(':')).map(|at| at + 2);
        let (origin, path) =
            base.split_at(host_start.map_or(0, |at| base[at..].find('/').map_or(base.len(), |it| at + it)));
        let mut segments = Vec::new();
        for segment in path.split('/').chain(url.split('/')) {
            match segment {
                "" | "." => {}
                ".." if segments.pop_if(|last| *last != "..").is_some() || path.starts_with('/') || path.is_empty() => {
                }
                _ => segments.push(segment),
            }
        }
        let root = if path.starts_with('/') || path.is_empty() { "/" } else { "" };
        Some([origin, root, &segments.join("/"), if url.ends_with('/') { "/" } else { "" }].concat())
    }
}

impl<'a> Compiler<'a> {
    /// The value of an attribute that refers to assets. A string means that it stays a plain attribute.
    pub fn asset(&mut self, tag: &str, attribute: &str, value: &'a str) -> Option<Js<'a>> {
        let settings = self.options.asset_urls?;
        if attribute == "srcset" && matches!(tag, "img" | "source") {
            return self.source_set(settings, value);
        }
        if !settings.covers(tag, attribute)
            || !settings.takes(value)
            || (value.starts_with('#') && !holds_file(tag, attribute))
        {
            return None;
        }
        if let Some(url) = settings.rebased(value) {
            return Some(Js::Str(self.keep(url.into())));
        }
        let (code, has_fragment) = self.import(value);
        if !has_fragment || !self.hoists_static {
            return Some(self.simple_code(code, Constancy::Stringify));
        }
        let known = self.hoists.iter().position(|it| matches!(it, Js::Code(Code { text, .. }) if *text == code));
        Some(match known {
            Some(index) => self.hoisted_name(index + 1, Constancy::Stringify),
            None => self.hoist_url(code, Constancy::Cache),
        })
    }

    fn hoist_url(&mut self, code: &'a str, constancy: Constancy) -> Js<'a> {
        self.hoist(self.simple_code(code, constancy));
        self.hoisted_name(self.hoists.len(), constancy)
    }

    fn hoisted_name(&self, number: usize, constancy: Constancy) -> Js<'a> {
        self.simple_code(self.keep(format!("_hoisted_{number}").into()), constancy)
    }

    /// Gives the code for a URL, and whether it has a `#fragment`.
    fn import(&mut self, url: &'a str) -> (&'a str, bool) {
        let url = url.strip_prefix("~/").or(url.strip_prefix('~')).unwrap_or(url).trim();
        let (path, fragment) =
            url.split_at(url.bytes().skip(1).position(|byte| byte == b'#').map_or(url.len(), |at| at + 1));
        if path.is_empty() {
            return ("''", false);
        }
        let path = self.keep(percent_encoding::percent_decode_str(path).decode_utf8().unwrap_or(path.into()));
        let index = self.imports.iter().position(|&known| known == path).unwrap_or_else(|| {
            self.imports.push(path);
            self.imports.len() - 1
        });
        let suffix = if fragment.is_empty() { String::new() } else { format!(" + {}", text::quoted(fragment)) };
        (self.keep(format!("_imports_{index}{suffix}").into()), !fragment.is_empty())
    }

    fn source_set(&mut self, settings: &AssetUrls, value: &'a str) -> Option<Js<'a>> {
        let mut candidates: Vec<(&'a str, &'a str)> = Vec::new();
        let mut items = value.split(',').map(str::split_ascii_whitespace);
        while let Some(mut words) = items.next() {
            let mut url = words.next().unwrap_or_default();
            // The comma of a data URL does not end it.
            if url.starts_with("data:")
                && let Some(rest) = items.next()
            {
                words = rest;
                url = self.concat(&[url, ",", words.next().unwrap_or_default()]);
            }
            candidates.push((url, words.next().unwrap_or_default()));
        }
        if !candidates.iter().any(|(url, _)| settings.takes(url)) {
            return None;
        }
        let mut needs_import = false;
        for (url, _) in &mut candidates {
            match settings.rebased(url) {
                Some(rebased) => *url = self.keep(rebased.into()),
                None => needs_import |= settings.takes(url),
            }
        }
        if !needs_import {
            let items: Vec<_> =
                candidates.iter().map(|(url, size)| format!("{url} {size}").trim_end().to_owned()).collect();
            return Some(Js::Str(self.keep(items.join(", ").into())));
        }
        let mut terms = Vec::new();
        for (index, &(url, size)) in candidates.iter().enumerate() {
            terms.push(if settings.takes(url) { self.import(url).0.to_owned() } else { text::quoted(url) });
            let after =
                [if size.is_empty() { "" } else { " " }, size, if index + 1 < candidates.len() { ", " } else { "" }]
                    .concat();
            terms.extend((!after.is_empty()).then(|| text::quoted(&after)));
        }
        let code = self.keep(terms.join(" + ").into());
        Some(if self.hoists_static {
            self.hoist_url(code, Constancy::Stringify)
        } else {
            self.simple_code(code, Constancy::Stringify)
        })
    }
}
