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
    set(ruby, object, &NOTATION, utf8(notation.as_bytes()));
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
    type Slot = OnceLock<((u64, u64, usize), Opaque<Value>)>;
    /// Each slot keeps the first name to land in it, for good: that bounds the memory, and spares a lock.
    static KNOWN: [Slot; 1024] = [const { OnceLock::new() }; 1024];
    let key = short_key(name);
    let slot = key.map(|(head, tail, _)| {
        let hash = (head ^ tail.rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        &KNOWN[(hash >> 54) as usize]
    });
    if let Some((_, string)) = slot.and_then(OnceLock::get).filter(|(known, _)| Some(*known) == key) {
        return ruby.get_inner(*string);
    }
    // SAFETY: the pointer and length are one slice's, and Ruby copies the bytes if they are new to it.
    let string = unsafe {
        let utf8 = rb_sys::rb_utf8_encoding();
        Value::from_raw(rb_sys::rb_enc_interned_str(name.as_ptr().cast(), name.len() as _, utf8))
    };
    if slot.zip(key).is_some_and(|(slot, key)| slot.set((key, string.into())).is_ok()) {
        ruby.gc_register_mark_object(string);
    }
    string
}

/// The two ends of a name and its length, if together they are all of it.
#[inline]
fn short_key(name: &[u8]) -> Option<(u64, u64, usize)> {
    let (head, tail) = match *name {
        [first, second, third] => (u64::from(u16::from_le_bytes([first, second])), u64::from(third)),
        _ if name.len() < 8 => {
            (u32::from_le_bytes(*name.first_chunk()?).into(), u32::from_le_bytes(*name.last_chunk()?).into())
        }
        _ => (u64::from_le_bytes(*name.first_chunk()?), u64::from_le_bytes(*name.last_chunk()?)),
    };
    (name.len() <= 16).then_some((head, tail, name.len()))
}

/// A UTF-8 string from bytes that the caller knows to be valid.
#[inline]
pub fn utf8(bytes: &[u8]) -> Value {
    /// Ruby fixes this index for UTF-8, and 0 for a new string's binary encoding.
    const UTF8_FLAG: rb_sys::VALUE = 1 << rb_sys::ruby_encoding_consts::RUBY_ENCODING_SHIFT as u32;
    // SAFETY: Ruby copies the slice's bytes into a new object. Setting its flag is what the C API's
    // `RB_ENCODING_SET_INLINED` does, and spares the encoding lookups of `rb_utf8_str_new`.
    unsafe {
        let string = rb_sys::rb_str_new(bytes.as_ptr().cast(), bytes.len() as _);
        (*(string as *mut rb_sys::RBasic)).flags |= UTF8_FLAG;
        Value::from_raw(string)
    }
}
