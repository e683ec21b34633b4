//! The schema, for the encoder in JavaScript.

use shinar_ast::{Field, FieldType, Flags, Kind, Op};

use crate::json::Json;
use crate::writer::{Container, Sink};

/// `js/tree/schema.js` has the type of this. Kinds and operators are numbered by their place.
pub fn schema_json() -> String {
    let mut json = Json::default();
    enclosed(&mut json, Container::Object, |json| {
        json.key("kinds");
        enclosed(json, Container::Array, |json| {
            Kind::ALL.iter().for_each(|&kind| enclosed(json, Container::Object, |json| describe(json, kind)))
        });
        json.key("ops");
        enclosed(json, Container::Array, |json| Op::ALL.iter().for_each(|op| json.string(op.as_str())));
        json.key("flags");
        enclosed(json, Container::Object, |json| {
            for (name, flag) in Flags::all_names() {
                json.key(name);
                json.integer(flag.bits());
            }
        });
    });
    json.finish()
}

fn enclosed(json: &mut Json, container: Container, contents: impl FnOnce(&mut Json)) {
    json.open(container);
    contents(json);
    json.close(container);
}

fn describe(json: &mut Json, kind: Kind) {
    let info = kind.info();
    for (key, text) in
        [("name", format!("{kind:?}").as_str()), ("type", info.babel_name), ("op", info.op_name.unwrap_or_default())]
    {
        json.key(key);
        json.string(text);
    }
    json.key("isTypeSyntax");
    json.constant(Some(kind.is_type_syntax()));
    json.key("isTypeOnly");
    json.constant(Some(kind.is_type_only()));
    json.key("isCast");
    json.constant(Some(kind.is_type_wrapper()));
    json.key("typeFields");
    enclosed(json, Container::Array, |json| {
        let rare = info.rare_fields.iter().filter(|info| info.field != Field::Decorators);
        rare.for_each(|info| json.string(info.babel_name))
    });
    json.key("fields");
    enclosed(json, Container::Array, |json| {
        for field in
            info.fields.iter().chain(info.rare_fields).filter(|info| info.field.field_type() != FieldType::Symbol)
        {
            enclosed(json, Container::Array, |json| {
                [field.babel_name, &format!("{:?}", field.field.field_type())]
                    .into_iter()
                    .for_each(|text| json.string(text))
            });
        }
    });
    json.key("flags");
    enclosed(json, Container::Array, |json| {
        for &(flag, name) in info.flags {
            enclosed(json, Container::Array, |json| {
                json.string(name);
                json.integer(flag.bits());
            });
        }
    });
}
