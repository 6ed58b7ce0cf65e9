//! Making Ruby objects by the thousand, without the `protect` that magnus puts round each call.
//!
//! None of these calls can raise, short of running out of memory.

use std::sync::OnceLock;

use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue};
use magnus::value::{Lazy, LazyId, Opaque, ReprValue};
use magnus::{Class, Error, Module, RArray, RClass, RModule, Ruby, Value};
use rb_sys::{RBasic, VALUE, ruby_encoding_consts};

pub static NOTATION: LazyId = LazyId::new("@notation");
pub static ANNOTATION: LazyId = LazyId::new("@annotation");
pub static COMMENT: LazyId = LazyId::new("@comment");
pub static STARTING_COMMENT: LazyId = LazyId::new("@starting_comment");
pub static VARIATIONS: LazyId = LazyId::new("@variations");

static MOVE_TEXT: Lazy<RClass> = Lazy::new(|ruby| {
    let pgn = ruby.class_object().const_get::<_, RModule>("PGN");
    let class = pgn.and_then(|pgn| pgn.const_get::<_, RClass>("MoveText"));
    class.and_then(|class| class.obj_alloc().map(|_| class)).expect("PGN::MoveText is a loaded, plain class")
});

/// Sets this file's lazy statics now.
pub fn prepare(ruby: &Ruby) {
    Lazy::force(&MOVE_TEXT, ruby);
    for name in [&NOTATION, &ANNOTATION, &COMMENT, &STARTING_COMMENT, &VARIATIONS] {
        LazyId::force(name, ruby);
    }
}

/// A `PGN::MoveText` with only its notation set.
#[inline]
pub fn move_text(ruby: &Ruby, notation: &str) -> Value {
    // SAFETY: the class's allocator has been tried under `protect`, and Ruby code cannot replace one.
    let object = unsafe { Value::from_raw(rb_sys::rb_obj_alloc(ruby.get_inner(&MOVE_TEXT).as_raw())) };
    set(ruby, object, &NOTATION, utf8(notation.as_bytes()));
    object
}

/// Sets a variable of an object that `move_text` has just made.
#[inline]
pub fn set(ruby: &Ruby, object: Value, name: &LazyId, value: Value) {
    assert!(!object.is_frozen());
    // SAFETY: only a frozen value refuses a variable.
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
    assert!(!array.is_frozen());
    // SAFETY: only a frozen array refuses an element.
    unsafe { rb_sys::rb_ary_push(array.as_raw(), value.as_value().as_raw()) };
}

/// Appends to an array many values at a time, which costs a tenth of pushing each. It must stay on the
/// stack, where the collector finds the values that wait.
pub struct Appender {
    array: RArray,
    waiting: [Value; 64],
    count: usize,
}

impl Appender {
    pub fn new(array: RArray) -> Appender {
        Appender { array, waiting: [array.as_value(); 64], count: 0 }
    }

    #[inline]
    pub fn push(&mut self, value: Value) -> Result<(), Error> {
        if self.count == self.waiting.len() {
            self.flush()?;
        }
        self.waiting[self.count] = value;
        self.count += 1;
        Ok(())
    }

    /// The array, with all that was pushed.
    pub fn flush(&mut self) -> Result<RArray, Error> {
        self.array.cat(&self.waiting[..std::mem::take(&mut self.count)])?;
        Ok(self.array)
    }

    /// Goes on with another array, and gives the finished one.
    pub fn switch_to(&mut self, array: RArray) -> Result<RArray, Error> {
        self.flush()?;
        Ok(std::mem::replace(&mut self.array, array))
    }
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

/// A UTF-8 string. Ruby checks the bytes when it first needs to, so invalid ones do no harm.
#[inline]
pub fn utf8(bytes: &[u8]) -> Value {
    /// Ruby fixes the index of UTF-8.
    const UTF8: VALUE = 1;
    // SAFETY: Ruby copies the slice's bytes into a new string, whose encoding is binary, with the index 0. Binary and
    // UTF-8 strings end alike, so the label is all that `rb_utf8_str_new` would change, at more cost. It is set as
    // `RB_ENCODING_SET_INLINED` of Ruby's headers sets it.
    unsafe {
        let string = rb_sys::rb_str_new(bytes.as_ptr().cast(), bytes.len() as _);
        (*(string as *mut RBasic)).flags |= UTF8 << ruby_encoding_consts::RUBY_ENCODING_SHIFT as u32;
        Value::from_raw(string)
    }
}
