//! The plugins of others that are built in.

use shinar_transform::{Assumptions, RefreshOptions, Transform};

use super::Planner;
use crate::Result;
use crate::error::fail;
use crate::fields::Fields;

impl Planner<'_> {
    /// Jest's preset is this and the syntax that Node has, which is always read.
    pub(super) fn jest_hoist(&mut self) -> Result<()> {
        self.enable(Transform::JestHoist, Assumptions::empty());
        self.plan.transform.jest_runs_modules = self.project.caller["supportsStaticESM"] == true;
        Ok(())
    }

    pub(super) fn react_refresh(&mut self, options: &mut Fields) -> Result<()> {
        if !options.flag("skipEnvCheck")? && self.project.env_name() != "development" {
            fail!(
                "React Refresh should only be enabled in development, but the environment is \"{}\". \
                 Leave the plugin out there, or give it \"skipEnvCheck\": true.",
                self.project.env_name()
            );
        }
        self.enable(Transform::ReactRefresh, Assumptions::empty());
        self.plan.transform.refresh = RefreshOptions {
            register: options.string("refreshReg")?.unwrap_or("$RefreshReg$".into()),
            signature: options.string("refreshSig")?.unwrap_or("$RefreshSig$".into()),
            full_signatures: options.flag("emitFullSignatures")?,
        };
        Ok(())
    }
}
