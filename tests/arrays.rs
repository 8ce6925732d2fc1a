//! Views of other libraries' arrays.

use nalgebra::{DMatrix, Matrix2x3};
use ndarray::{Array, Array2, Array3, array, s};
use static_gemm::{Device, Error, Gemm, Mat, MatMut};

#[test]
fn slices_of_ndarray_give_what_its_own_product_gives() -> Result<(), Error> {
    let x = Array::from_shape_fn((6, 6), |(row, column)| (row * 7 + column * column) as f64);
    let lefts = [
        x.slice(s![1..4, 2..]),
        x.slice(s![..;2, ..4]),
        x.slice(s![..4, 1..4]).reversed_axes(),
        x.slice(s![2..3, ..4]),
    ];
    let rights =
        [x.slice(s![..4, 1..]), x.slice(s![2.., 3..4]), x.slice(s![3..4, 2..]).reversed_axes(), x.slice(s![..4, 0..0])];
    for (a, b) in lefts.into_iter().flat_map(|a| rights.map(|b| (a, b))) {
        let (mut got, mut wanted) = (Array2::<f64>::ones((6, 6)), Array2::ones((6, 6)));
        let block = s![1..=a.nrows(), 1..=b.ncols()];
        Gemm::new(a.try_into()?, b.try_into()?, got.slice_mut(block).try_into()?).run(Device::cpu())?;
        wanted.slice_mut(block).assign(&a.dot(&b));
        assert_eq!(got, wanted);
    }
    Ok(())
}

#[test]
fn a_third_axis_is_a_batch() -> Result<(), Error> {
    let (a, b, mut d) = (array![[[1.0f32, 2.0]], [[3.0, 4.0]]], array![[10.0], [1.0]], Array3::<f32>::zeros((2, 1, 1)));
    let shared = Mat::try_from(b.view())?.batch(2, 0);
    Gemm::new(a.view().try_into()?, shared, d.view_mut().try_into()?).run(Device::cpu())?;
    assert_eq!(d, array![[[12.0]], [[34.0]]]);
    Ok(())
}

#[test]
fn the_three_libraries_mix() -> Result<(), Error> {
    let a = Matrix2x3::new(1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0);
    let b = faer::Mat::from_fn(3, 3, |row, column| (row + 10 * column) as f32);
    let (mut first, mut second) = (DMatrix::<f32>::zeros(3, 2), faer::Mat::<f32>::zeros(2, 2));
    let (a, b) = (Mat::try_from(&a)?, Mat::try_from(b.get(1.., ..).transpose())?);
    Gemm::new(a, b, MatMut::try_from(&mut first.rows_mut(1, 2))?).run(Device::cpu())?;
    Gemm::new(a, b, second.as_mut().transpose_mut().try_into()?).run(Device::cpu())?;
    assert_eq!(first, DMatrix::from_row_slice(3, 2, &[0.0, 0.0, 86.0, 92.0, 185.0, 200.0]));
    assert_eq!([second[(0, 0)], second[(1, 0)], second[(0, 1)]], [86.0, 92.0, 185.0]);
    Ok(())
}

#[test]
fn views_that_have_no_leading_dimension_or_would_leave_their_array_are_refused() {
    let (x, mut d) = (Array2::<f32>::ones((4, 4)), [0.0f32; 4]);
    for view in [x.slice(s![..;2, ..;2]), x.slice(s![..;-1, ..]), x.slice(s![.., ..;-1])] {
        assert!(Mat::try_from(view).unwrap_err().to_string().contains("neither row-major nor column-major"));
    }
    let corner = Mat::try_from(x.slice(s![..2, ..2])).unwrap();
    let error = Gemm::new(corner.ld(2), corner, MatMut::col_major(&mut d, 2, 2)).run(Device::cpu()).unwrap_err();
    assert!(error.to_string().starts_with("A is another library's view"), "{error}");
}
