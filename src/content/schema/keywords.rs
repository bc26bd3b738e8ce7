//! JSON Schema's keywords and ours.

use super::Types;
use crate::content::traced::{Data, Field, Traced};
use crate::content::wording::unknown_name;
use crate::diagnostic::Diagnostic;

/// Their value is a schema or a list of schemas.
const HOLD_SCHEMAS: &str = "additionalProperties additionalItems allOf anyOf contains else if items not oneOf \
    prefixItems propertyNames then unevaluatedItems unevaluatedProperties";
/// Their value is a map of schemas.
const NAME_SCHEMAS: &str = "$defs definitions dependencies dependentSchemas patternProperties properties";
const OTHERS: &str = "$comment $id $ref $schema const default dependentRequired deprecated description enum examples \
    exclusiveMaximum exclusiveMinimum format maxContains maxItems maxLength maxProperties maximum minContains \
    minItems minLength minProperties minimum multipleOf pattern readOnly required title type uniqueItems writeOnly \
    x-free x-ref x-script x-sound x-sprite x-text";

fn is_in(list: &str, keyword: &str) -> bool {
    list.split(' ').any(|known| known == keyword)
}

/// Visits the keywords of a schema and of each subschema, but not data such as a `default`.
pub(super) fn for_each_subschema(schema: &mut Traced, visit: &mut impl FnMut(&mut Vec<Field>)) {
    let Data::Map(keywords) = &mut schema.data else { return };
    visit(keywords);
    for Field { key, value, .. } in keywords {
        match &mut value.data {
            Data::Map(named) if is_in(NAME_SCHEMAS, key) => {
                named.iter_mut().for_each(|field| for_each_subschema(&mut field.value, visit));
            }
            Data::List(list) if is_in(HOLD_SCHEMAS, key) => {
                list.iter_mut().for_each(|item| for_each_subschema(item, visit))
            }
            Data::Map(_) if is_in(HOLD_SCHEMAS, key) => for_each_subschema(value, visit),
            _ => {}
        }
    }
}

/// JSON Schema ignores what it does not know, so a misspelt keyword would silently check nothing.
pub(super) fn lint(Field { key, key_span, value }: &Field) -> Option<Diagnostic> {
    let wrong = |wanted: &str| Some(Diagnostic::error(format!("`{key}` must be {wanted}")).at(value.span.clone()));
    match key.as_str() {
        "x-ref" | "x-script" | "$ref" if value.as_str().is_none() => wrong("a string"),
        "x-sound" | "x-sprite" | "x-text" | "x-free" if !value.scalar().is_some_and(|flag| flag.is_boolean()) => {
            wrong("true or false")
        }
        "type" => std::iter::once(value).chain(value.items()).find_map(|name| {
            let unknown = name.as_str().filter(|name| !Types::NAMES.contains(name))?;
            Some(unknown_name("type", unknown, &name.span, &Types::NAMES.into()))
        }),
        "$dynamicRef" | "$recursiveRef" => {
            Some(Diagnostic::error(format!("`{key}` is not supported")).at(key_span.clone()).help("use `$ref`"))
        }
        _ if key.len() > 32 || [HOLD_SCHEMAS, NAME_SCHEMAS, OTHERS].iter().any(|list| is_in(list, key)) => None,
        _ => {
            let known = [HOLD_SCHEMAS, NAME_SCHEMAS, OTHERS].into_iter().flat_map(|list| list.split(' '));
            let near = known.filter(|known| strsim::osa_distance(known, key) <= 1 + key.len() / 8).min()?;
            let warning = Diagnostic::warning(format!("unknown schema keyword `{key}`")).at(key_span.clone());
            Some(warning.help(format!("did you mean `{near}`?")))
        }
    }
}
