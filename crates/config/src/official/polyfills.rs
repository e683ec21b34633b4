//! The option `corejs` of preset-env and transform-runtime, and which modules of core-js the targets need.

use serde_json::Value;
use shinar_transform::{CoreJsModule, CoreJsStage, Need};

use crate::Result;
use crate::error::fail;
use crate::fields::Fields;
use crate::targets::{Support, Targets, Version};

#[derive(Clone, Copy)]
pub(super) struct CoreJs {
    /// The oldest that may be installed.
    version: Version,
    /// The least settled features that are polyfilled.
    pub stage: CoreJsStage,
}

impl CoreJs {
    /// Reads `3`, `"3.40"` or `{ version, proposals }`.
    pub fn read(options: &mut Fields) -> Result<Option<Self>> {
        const EXPECTED: &str = "a version of core-js, such as \"3.40\"";
        let (version, with_proposals) = match options.get("corejs") {
            None | Some(Value::Bool(false)) => (None, false),
            Some(Value::Object(_)) => options.nested("corejs", |fields| {
                Ok((fields.typed("version", EXPECTED, Version::of)?, fields.flag("proposals")?))
            })?,
            Some(_) => (options.typed("corejs", EXPECTED, Version::of)?, false),
        };
        let stage = if with_proposals { CoreJsStage::Proposal } else { CoreJsStage::Stable };
        Ok(version.map(|version| Self { version, stage }))
    }

    /// Version 2 does not come this far: see [`super::packages_needed_by`].
    pub fn require_version_3(given: Option<Self>) -> Result<Self> {
        match given {
            Some(core_js @ Self { version: Version([3, ..]), .. }) => Ok(core_js),
            _ => fail!("\"corejs\" must be a version of core-js 2 or 3, such as \"3.40\"."),
        }
    }

    /// `@babel/runtime-corejs3` brings a core-js of its own, which has all that the package has files for.
    pub fn bundled(self) -> Self {
        Self { version: Version([3, u32::MAX, 0]), ..self }
    }

    /// `choice` may decide for a module, whatever the targets.
    pub fn needs(self, targets: &Targets, choice: impl Fn(&str) -> Option<bool>) -> Vec<Need> {
        let need = |module: &CoreJsModule| {
            if Version::parse(module.since) > Some(self.version) {
                return Need::Unavailable;
            }
            let is_needed = choice(module.name)
                .unwrap_or_else(|| module.stage <= self.stage && targets.lack(Support(module.support)));
            if is_needed { Need::Yes } else { Need::No }
        };
        CoreJsModule::all().iter().map(need).collect()
    }
}
