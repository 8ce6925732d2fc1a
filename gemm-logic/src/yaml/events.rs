//! A safe face on libyaml's event parser.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use unsafe_libyaml_norway as unsafe_sys;

use crate::error::Fault;

/// One step through the text. Anchors and aliases are names.
pub enum Event<'a> {
    Scalar { text: &'a [u8], plain: bool, anchor: Option<&'a [u8]> },
    Open { map: bool, anchor: Option<&'a [u8]> },
    Close,
    Alias(&'a [u8]),
    Tagged,
    Document,
    Other,
    End,
}

pub struct Parser<'a> {
    input: &'a [u8],
    // On the heap because it points to itself; a raw pointer because moving a `Box` would invalidate that.
    parser: *mut unsafe_sys::yaml_parser_t,
    event: MaybeUninit<unsafe_sys::yaml_event_t>,
}

impl<'a> Parser<'a> {
    /// libyaml decodes the bytes: UTF-8, or what a byte-order mark says.
    pub fn new(input: &'a [u8]) -> Self {
        let parser = Box::into_raw(Box::<unsafe_sys::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: `initialize` fills the allocation (it aborts rather than fail), and `input` outlives the parser.
        unsafe {
            let _ = unsafe_sys::yaml_parser_initialize(parser);
            unsafe_sys::yaml_parser_set_input_string(parser, input.as_ptr(), input.len() as _);
        }
        Self { input, parser, event: MaybeUninit::zeroed() }
    }

    /// The next event and its line.
    #[inline(always)]
    pub fn next(&mut self) -> Result<(Event<'_>, u32), Fault> {
        let event = self.event.as_mut_ptr();
        // SAFETY: `event` is always zeroed or a parsed event, both of which may be deleted. Its type says which member
        // of the union is live, and the strings in it last until the next call, which the borrow of `self` ensures.
        unsafe {
            unsafe_sys::yaml_event_delete(event);
            if unsafe_sys::yaml_parser_parse(self.parser, event).fail {
                return Err(self.fault());
            }
            let (data, line) = (&(*event).data, (*event).start_mark.line as u32 + 1);
            let event = match (*event).type_ {
                unsafe_sys::YAML_SCALAR_EVENT if data.scalar.tag.is_null() => Event::Scalar {
                    text: std::slice::from_raw_parts(data.scalar.value, data.scalar.length as usize),
                    plain: matches!(data.scalar.style, unsafe_sys::YAML_PLAIN_SCALAR_STYLE),
                    anchor: text(data.scalar.anchor.cast()),
                },
                unsafe_sys::YAML_SEQUENCE_START_EVENT if data.sequence_start.tag.is_null() => {
                    Event::Open { map: false, anchor: text(data.sequence_start.anchor.cast()) }
                }
                unsafe_sys::YAML_MAPPING_START_EVENT if data.mapping_start.tag.is_null() => {
                    Event::Open { map: true, anchor: text(data.mapping_start.anchor.cast()) }
                }
                unsafe_sys::YAML_SCALAR_EVENT
                | unsafe_sys::YAML_SEQUENCE_START_EVENT
                | unsafe_sys::YAML_MAPPING_START_EVENT => Event::Tagged,
                unsafe_sys::YAML_SEQUENCE_END_EVENT | unsafe_sys::YAML_MAPPING_END_EVENT => Event::Close,
                unsafe_sys::YAML_ALIAS_EVENT => Event::Alias(text(data.alias.anchor.cast()).unwrap_or_default()),
                unsafe_sys::YAML_DOCUMENT_START_EVENT => Event::Document,
                unsafe_sys::YAML_STREAM_END_EVENT | unsafe_sys::YAML_NO_EVENT => Event::End,
                _ => Event::Other,
            };
            Ok((event, line))
        }
    }

    #[cold]
    fn fault(&self) -> Fault {
        // SAFETY: the parser is initialised, and its messages are null or static C strings.
        let (parser, problem, context) = unsafe {
            let parser = &*self.parser;
            (parser, text(parser.problem.cast()).unwrap_or_default(), text(parser.context.cast()))
        };
        let problem = String::from_utf8_lossy(problem);
        if parser.error == unsafe_sys::YAML_READER_ERROR {
            let lines = self.input.iter().take(parser.problem_offset as usize).filter(|&&byte| byte == b'\n').count();
            return Fault::at(lines as u32 + 1, format!("{problem}; save the file as UTF-8 text"));
        }
        let context = context.map_or(String::new(), |context| {
            format!(" {} from line {}", String::from_utf8_lossy(context), parser.context_mark.line + 1)
        });
        let cure =
            "check that the file is complete, that its brackets and quotes match and that it is indented with spaces";
        Fault::at(parser.problem_mark.line as u32 + 1, format!("not valid YAML: {problem}{context}; {cure}"))
    }
}

/// # Safety
/// `pointer` must be null or a C string that lasts for `'a`.
#[inline(always)]
unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    if pointer.is_null() { None } else { Some(unsafe { CStr::from_ptr(pointer) }.to_bytes()) }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: both are valid, as in `next`, and the parser came from a `Box` of this layout.
        unsafe {
            unsafe_sys::yaml_event_delete(self.event.as_mut_ptr());
            unsafe_sys::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser.cast::<MaybeUninit<unsafe_sys::yaml_parser_t>>()));
        }
    }
}
