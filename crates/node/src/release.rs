//! Frees native memory in the middle of a synchronous run. Node calls finalizers only from its event loop, and a
//! `WeakRef` keeps its target until then too, so a long loop of calls would keep every loader and plan that it has made.

use std::cell::RefCell;
use std::ptr::null_mut;

use napi::bindgen_prelude::{Function, JsObjectValue, JsValue, Object};
use napi::sys::{self, napi_env, napi_ref, napi_value};
use napi::{Env, Result, check_status};
use napi_derive::napi;

/// A guess at what a loader or a plan holds. V8 is told of it, so that it collects garbage soon enough.
const BYTES_OF_OWNED: i64 = 32 << 10;
const SWEEP_EVERY: usize = 64;

struct Ownership {
    env: napi_env,
    /// Weak.
    owner: napi_ref,
    owned: napi_ref,
}

thread_local! {
    static OWNED: RefCell<Vec<Ownership>> = const { RefCell::new(Vec::new()) };
}

/// Calls `owned.release()` some time after `owner` has been collected. Whoever uses the one has to hold on to the other.
#[napi(catch_unwind)]
pub fn release_with(env: &Env, owner: Object, owned: Object) -> Result<()> {
    let refer = |object: Object, count| {
        let mut reference = null_mut();
        // SAFETY: The object is an argument of this call.
        check_status!(unsafe { sys::napi_create_reference(env.raw(), object.raw(), count, &mut reference) })?;
        Result::Ok(reference)
    };
    let ownership = Ownership { env: env.raw(), owner: refer(owner, 0)?, owned: refer(owned, 1)? };
    env.adjust_external_memory(BYTES_OF_OWNED)?;
    OWNED.with_borrow_mut(|all| {
        all.push(ownership);
        if !all.len().is_multiple_of(SWEEP_EVERY) {
            return Ok(());
        }
        let is_orphan = |it: &mut Ownership| it.env == env.raw() && target(env, it.owner).is_null();
        all.extract_if(.., is_orphan).try_for_each(|orphan| release(env, orphan))
    })
}

/// Null if it has been collected.
fn target(env: &Env, reference: napi_ref) -> napi_value {
    let mut value = null_mut();
    // SAFETY: The reference was made in this environment, and only `release` deletes it.
    unsafe { sys::napi_get_reference_value(env.raw(), reference, &mut value) };
    value
}

fn release(env: &Env, Ownership { owner, owned, .. }: Ownership) -> Result<()> {
    let object = Object::from_raw(env.raw(), target(env, owned));
    for reference in [owner, owned] {
        // SAFETY: Its `Ownership` ends here, so nothing uses it again.
        unsafe { sys::napi_delete_reference(env.raw(), reference) };
    }
    env.adjust_external_memory(-BYTES_OF_OWNED)?;
    // The binding lends out a class only to a call from JavaScript.
    object.get_named_property::<Function<(), ()>>("release")?.apply(object, ())
}
