//! The part of Java's object serialisation format that script files use.
//!
//! Reading builds plain data and never loads a class, so a file can run no code.

use std::collections::HashMap;
use std::rc::Rc;

use super::ser::SerError;

pub(crate) const HEADER: [u8; 4] = [0xac, 0xed, 0, 5];

const NULL: u8 = 0x70;
const REFERENCE: u8 = 0x71;
const CLASS: u8 = 0x72;
const OBJECT: u8 = 0x73;
const STRING: u8 = 0x74;
const END_OF_BLOCK: u8 = 0x78;
const ENUM: u8 = 0x7e;

const SERIALIZABLE: u8 = 0x02;
const SERIALIZABLE_ENUM: u8 = 0x12;
const FIRST_HANDLE: usize = 0x7e_0000;
const MAX_SUPERCLASSES: usize = 8;

#[derive(Debug, Clone, Default)]
pub(super) enum Value {
    #[default]
    Null,
    /// A string, or the name of an enum's constant.
    Text(Rc<str>),
    /// An index into [`Graph::objects`].
    Object(usize),
    Class(Rc<Layout>),
}

/// A class's name, and the type code and name of each field, those of its superclasses first.
#[derive(Debug)]
pub(super) struct Layout {
    name: Rc<str>,
    fields: Vec<(u8, Rc<str>)>,
}

pub(super) struct Object {
    layout: Rc<Layout>,
    values: Vec<Value>,
}

impl Object {
    pub fn class(&self) -> &str {
        &self.layout.name
    }

    pub fn field(&self, name: &str) -> &Value {
        let index = self.layout.fields.iter().position(|(_, field)| **field == *name);
        index.map_or(&Value::Null, |index| &self.values[index])
    }
}

pub(super) struct Graph {
    pub root: Value,
    pub objects: Vec<Object>,
}

impl Graph {
    /// Objects nest as deep as a script is long, so this keeps its own stack of unfinished ones.
    pub fn read(bytes: &[u8]) -> Result<Self, SerError> {
        let rest = bytes.strip_prefix(&HEADER).ok_or(SerError::NotAStream)?;
        let mut reader = Reader { size: bytes.len(), rest, handles: vec![], objects: vec![] };
        let mut unfinished = Vec::new();
        let root = reader.value(&mut unfinished)?;
        while let Some(&index) = unfinished.last() {
            let object = &reader.objects[index];
            let value = match object.layout.fields.get(object.values.len()) {
                None => {
                    unfinished.pop();
                    continue;
                }
                Some((b'Z', _)) => reader.take(1).map(|_| Value::Null)?,
                Some(_) => reader.value(&mut unfinished)?,
            };
            reader.objects[index].values.push(value);
        }
        Ok(Self { root, objects: reader.objects })
    }
}

struct Reader<'a> {
    size: usize,
    rest: &'a [u8],
    handles: Vec<Value>,
    objects: Vec<Object>,
}

impl<'a> Reader<'a> {
    fn damaged(&self) -> SerError {
        SerError::Damaged { offset: self.size - self.rest.len() }
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], SerError> {
        self.rest.split_off(..count).ok_or(SerError::CutShort)
    }

    fn number(&mut self, bytes: usize) -> Result<usize, SerError> {
        Ok(self.take(bytes)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    }

    fn byte(&mut self) -> Result<u8, SerError> {
        Ok(self.take(1)?[0])
    }

    fn text(&mut self) -> Result<Rc<str>, SerError> {
        let length = self.number(2)?;
        Ok(String::from_utf8_lossy(self.take(length)?).into())
    }

    fn remember(&mut self, value: Value) -> Value {
        self.handles.push(value.clone());
        value
    }

    /// Reads a value. A new object's fields follow it, so it joins `unfinished`.
    fn value(&mut self, unfinished: &mut Vec<usize>) -> Result<Value, SerError> {
        match self.byte()? {
            OBJECT => {
                let layout = self.class(0)?.ok_or_else(|| self.damaged())?;
                let index = self.objects.len();
                self.objects.push(Object { layout, values: Vec::new() });
                unfinished.push(index);
                Ok(self.remember(Value::Object(index)))
            }
            ENUM => {
                self.class(0)?;
                let handle = self.handles.len();
                self.remember(Value::Null);
                let tag = self.byte()?;
                self.handles[handle] = self.flat_value(tag)?;
                Ok(self.handles[handle].clone())
            }
            tag => self.flat_value(tag),
        }
    }

    fn flat_value(&mut self, tag: u8) -> Result<Value, SerError> {
        match tag {
            NULL => Ok(Value::Null),
            STRING => self.text().map(|text| self.remember(Value::Text(text))),
            REFERENCE => {
                let handle = self.number(4)?.wrapping_sub(FIRST_HANDLE);
                self.handles.get(handle).cloned().ok_or_else(|| self.damaged())
            }
            _ => Err(self.damaged()),
        }
    }

    fn class(&mut self, depth: usize) -> Result<Option<Rc<Layout>>, SerError> {
        let tag = self.byte()?;
        if tag != CLASS || depth > MAX_SUPERCLASSES {
            return match self.flat_value(tag)? {
                Value::Null => Ok(None),
                Value::Class(layout) => Ok(Some(layout)),
                _ => Err(self.damaged()),
            };
        }
        let name = self.text()?;
        let _version = self.take(8)?;
        let handle = self.handles.len();
        self.remember(Value::Null);
        let foreign = || SerError::Foreign { class: name.to_string() };
        let (flags, count) = (self.byte()?, self.number(2)?);
        if ![SERIALIZABLE, SERIALIZABLE_ENUM].contains(&flags) || count > 16 {
            return Err(foreign());
        }
        let mut fields = Vec::new();
        for _ in 0..count {
            let (code, field) = (self.byte()?, self.text()?);
            match code {
                b'Z' => {}
                b'L' => drop(self.byte().and_then(|tag| self.flat_value(tag))?),
                _ => return Err(foreign()),
            }
            fields.push((code, field));
        }
        if self.byte()? != END_OF_BLOCK {
            return Err(self.damaged());
        }
        if let Some(parent) = self.class(depth + 1)? {
            fields.splice(..0, parent.fields.iter().cloned());
        }
        if fields.len() > 16 {
            return Err(foreign());
        }
        let layout = Rc::new(Layout { name, fields });
        self.handles[handle] = Value::Class(layout.clone());
        Ok(Some(layout))
    }
}

/// A class as a stream describes it.
pub(super) struct Class {
    pub name: &'static str,
    /// The `serialVersionUID`.
    pub version: u64,
    /// Each field's name and class, primitives (with no class: booleans) first, then by name.
    pub fields: &'static [(&'static str, &'static str)],
    pub parent: Option<&'static Class>,
}

const JAVA_ENUM: Class = Class { name: "java.lang.Enum", version: 0, fields: &[], parent: None };

/// Writes a stream. After [`object`](Self::object) the caller writes each field's value.
pub(super) struct Writer {
    pub bytes: Vec<u8>,
    handles: usize,
    classes: HashMap<&'static str, Handle>,
}

#[derive(Clone, Copy)]
pub(super) struct Handle(usize);

impl Writer {
    pub fn new() -> Self {
        Self { bytes: HEADER.to_vec(), handles: 0, classes: HashMap::new() }
    }

    fn next_handle(&mut self) -> Handle {
        self.handles += 1;
        Handle(FIRST_HANDLE + self.handles - 1)
    }

    fn text(&mut self, text: &str) {
        self.bytes.extend((text.len() as u16).to_be_bytes());
        self.bytes.extend(text.bytes());
    }

    pub fn boolean(&mut self, value: bool) {
        self.bytes.push(value.into());
    }

    pub fn string(&mut self, text: &str) {
        self.bytes.push(STRING);
        self.next_handle();
        self.text(text);
    }

    /// A reference to an earlier object, or null.
    pub fn reference(&mut self, target: Option<Handle>) {
        match target {
            None => self.bytes.push(NULL),
            Some(Handle(handle)) => {
                self.bytes.push(REFERENCE);
                self.bytes.extend((handle as u32).to_be_bytes());
            }
        }
    }

    pub fn object(&mut self, class: &Class) -> Handle {
        self.bytes.push(OBJECT);
        self.class(Some(class), SERIALIZABLE);
        self.next_handle()
    }

    pub fn constant(&mut self, class: &'static str, name: &str) {
        self.bytes.push(ENUM);
        let class = Class { name: class, parent: Some(&JAVA_ENUM), ..JAVA_ENUM };
        self.class(Some(&class), SERIALIZABLE_ENUM);
        self.next_handle();
        self.string(name);
    }

    fn class(&mut self, class: Option<&Class>, flags: u8) {
        let known = class.and_then(|class| self.classes.get(class.name).copied());
        let (Some(class), None) = (class, known) else { return self.reference(known) };
        self.bytes.push(CLASS);
        self.text(class.name);
        self.bytes.extend(class.version.to_be_bytes());
        let handle = self.next_handle();
        self.classes.insert(class.name, handle);
        self.bytes.extend([flags, 0, class.fields.len() as u8]);
        for (name, field_class) in class.fields {
            self.bytes.push(if field_class.is_empty() { b'Z' } else { b'L' });
            self.text(name);
            if !field_class.is_empty() {
                self.string(&format!("L{};", field_class.replace('.', "/")));
            }
        }
        self.bytes.push(END_OF_BLOCK);
        self.class(class.parent, flags);
    }
}
