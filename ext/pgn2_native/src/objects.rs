//! Making Ruby objects by the thousand, without the `protect` that magnus puts round each call.
//!
//! None of these calls can raise, short of running out of memory.

use std::sync::OnceLock;

use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue};
use magnus::value::{Lazy, LazyId, Opaque, ReprValue};
use magnus::{Module, RArray, RClass, RModule, Ruby, Value};

pub static NOTATION: LazyId = LazyId::new("@notation");
pub static ANNOTATION: LazyId = LazyId::new("@annotation");
pub static COMMENT: LazyId = LazyId::new("@comment");
pub static STARTING_COMMENT: LazyId = LazyId::new("@starting_comment");
pub static VARIATIONS: LazyId = LazyId::new("@variations");

static MOVE_TEXT: Lazy<RClass> = Lazy::new(|ruby| {
    let pgn = ruby.class_object().const_get::<_, RModule>("PGN");
    pgn.and_then(|pgn| pgn.const_get("MoveText")).expect("PGN::MoveText is loaded before any game is read")
});

/// A `PGN::MoveText` with only its notation set.
#[inline]
pub fn move_text(ruby: &Ruby, notation: &str) -> Value {
    // SAFETY: `MoveText` is a plain Ruby class, so it has the default allocator.
    let object = unsafe { Value::from_raw(rb_sys::rb_obj_alloc(ruby.get_inner(&MOVE_TEXT).as_raw())) };
    set(ruby, object, &NOTATION, ruby.str_new(notation).as_value());
    object
}

/// Sets a variable of an object that `move_text` has just made.
#[inline]
pub fn set(ruby: &Ruby, object: Value, name: &LazyId, value: Value) {
    // SAFETY: the object is not frozen, since Ruby code has not seen it yet.
    unsafe {
        rb_sys::rb_ivar_set(object.as_raw(), LazyId::get_inner_with(name, ruby).as_raw(), value.as_raw())
    };
}

/// A variable of any object, or `nil`.
#[inline]
pub fn get(ruby: &Ruby, object: Value, name: &LazyId) -> Value {
    // SAFETY: `rb_attr_get` takes any value, and neither raises nor warns.
    unsafe {
        Value::from_raw(rb_sys::rb_attr_get(object.as_raw(), LazyId::get_inner_with(name, ruby).as_raw()))
    }
}

/// Appends to an array that Ruby code has not seen yet.
#[inline]
pub fn push(array: RArray, value: impl ReprValue) {
    // SAFETY: such an array is not frozen.
    unsafe { rb_sys::rb_ary_push(array.as_raw(), value.as_value().as_raw()) };
}

/// The frozen string for a tag's name, which a `Hash` takes as a key without copying it.
#[inline]
pub fn tag_name(ruby: &Ruby, name: &[u8]) -> Value {
    type Slot = OnceLock<(Box<[u8]>, Opaque<Value>)>;
    /// Each slot keeps the first name to land in it, for good: that bounds the memory, and spares a lock.
    static KNOWN: [Slot; 509] = [const { OnceLock::new() }; 509];
    let hash = name.iter().fold(0_usize, |hash, &byte| hash.wrapping_mul(31).wrapping_add(usize::from(byte)));
    let slot = &KNOWN[hash % KNOWN.len()];
    if let Some((_, string)) = slot.get().filter(|(known, _)| **known == *name) {
        return ruby.get_inner(*string);
    }
    // SAFETY: the pointer and length are one slice's, and Ruby copies the bytes if they are new to it.
    let string = unsafe {
        let utf8 = rb_sys::rb_utf8_encoding();
        Value::from_raw(rb_sys::rb_enc_interned_str(name.as_ptr().cast(), name.len() as _, utf8))
    };
    if name.len() <= 64 && slot.set((name.into(), string.into())).is_ok() {
        ruby.gc_register_mark_object(string);
    }
    string
}

/// A UTF-8 string from bytes that the caller knows to be valid.
#[inline]
pub fn utf8(bytes: &[u8]) -> Value {
    // SAFETY: the pointer and length are one slice's, and Ruby copies the bytes.
    unsafe { Value::from_raw(rb_sys::rb_utf8_str_new(bytes.as_ptr().cast(), bytes.len() as _)) }
}
