//! Buffers, spans and streams on the CPU.

use static_gemm::{Device, DeviceId, Error, Pointers, Span, SpanMut};

#[test]
fn spans_slice_split_and_copy_like_slices() {
    let mut buffer = Device::cpu().upload(&[0, 1, 2, 3, 4, 5, 6]).unwrap();
    assert_eq!(buffer.span().as_raw().unwrap().addr() % 256, 0);
    assert_eq!(buffer.slice(2..=4).unwrap().slice(1..).unwrap().to_vec().unwrap(), [3, 4]);
    let chunks: Vec<_> = buffer.span().chunks(3).map(|chunk| chunk.to_vec().unwrap()).collect();
    assert_eq!(chunks, [[0, 1, 2], [3, 4, 5]]);
    assert_eq!(buffer.span().chunks(0).len(), 0);

    let (mut first, mut rest) = buffer.span_mut().split_at(2).unwrap();
    first.copy_from(rest.as_span().slice(3..).unwrap()).unwrap();
    rest.fill_bytes(0xff).unwrap();
    let mut host = [0; 7];
    buffer.copy_to(&mut host).unwrap();
    assert_eq!(host, [5, 6, -1, -1, -1, -1, -1]);
}

#[test]
fn a_wrong_length_range_or_alignment_is_an_error_and_changes_nothing() {
    let mut buffer = Device::cpu().upload(&[1i8; 9]).unwrap();
    assert_eq!(buffer.copy_from(&[0; 8]), Err(Error::CopyLength { from: 8, to: 9 }));
    assert_eq!(buffer.slice(3..10).unwrap_err(), Error::Range { start: 3, end: 10, len: 9 });
    assert!(buffer.slice(..=usize::MAX).is_err() && buffer.span().split_at(10).is_err());
    assert!(buffer.slice(1..).unwrap().cast::<i32>().is_err());
    assert_eq!(buffer.span().cast::<i32>().unwrap().to_vec().unwrap(), [0x0101_0101; 2]);
}

#[test]
fn an_impossible_allocation_is_an_error_and_an_empty_one_is_not() {
    for len in [usize::MAX, usize::MAX / 8, usize::MAX / 32] {
        let no_room = Error::OutOfMemory { device: DeviceId::Cpu, bytes: len as u128 * 8 };
        assert_eq!(Device::cpu().zeros::<f64>(len).unwrap_err(), no_room);
    }
    assert_eq!(Device::cpu().zeros::<f64>(0).unwrap().to_vec().unwrap(), []);
}

#[test]
fn an_array_of_pointers_is_as_long_as_its_shortest_span_and_cannot_be_copied() {
    let (long, short) = ([1.0f32; 8], [2.0; 5]);
    let pointers = Pointers::new(&Device::cpu(), [&long[..], &short[..]]).unwrap();
    let span = Span::from(&pointers);
    assert_eq!((pointers.count(), span.len()), (2, 5));
    assert!(SpanMut::from(&mut [0.0; 5]).copy_from(span).is_err());
    assert!(Pointers::new(&Device::cpu(), [span]).is_err());
}
