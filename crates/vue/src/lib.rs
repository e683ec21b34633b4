//! The Vue 3 compiler. Input from users belongs inside [`shinar_ast::with_deep_stack`].

pub mod template;
