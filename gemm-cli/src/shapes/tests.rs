use super::*;

fn names(text: &str) -> Vec<String> {
    parse(text).unwrap().shapes.iter().map(Shape::to_string).collect()
}

fn error(text: &str) -> String {
    parse(text).unwrap_err().to_string()
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let clean = parse("family,type,op,m,n,k,batch,beta,note\nbig,bf16,TN,4096,8,1048576,2,0.5,x\n").unwrap().shapes;
    assert_eq!(clean[0].to_string(), "bf16 TN 4096x8x1048576*2 beta");
    assert_eq!((clean[0].ld, clean[0].beta), ([1048576, 1048576, 4096], [0.5, 0.0]));
    for saved in [
        "sep=;\r\nMy shapes;;\r\n\r\nFamily;Type;Op;M;N;K;Batch count;Beta\r\nbig;BF16;tn;4.096;8;1.048.576;2;0,5\r\n;;;\r\n",
        "k\tn\tm\tdtype\ttransA\tbeta\tbatch\tfamily\r1 048 576\t8.0\t4096.00\tbfloat16\tT\t.5\t2\tbig",
        ", family, type, op, m, n, k, batch, beta,,\n0, \"big\", bf16, TN,\"4,096\", 8, 1048576, 2, 5e-1,,\n# end\n",
    ] {
        assert_eq!(parse(saved).unwrap().shapes, clean, "{saved}");
    }
}

#[test]
fn a_bad_cell_is_named_with_its_line_and_cure() {
    for (row, message) in [
        ("f32,NN,1.000,2,3", "line 3: m is `1.000`: that may be thousands or decimals"),
        ("f32,NN,1.05E+06,2,3", "line 3: m is `1.05E+06`: write a whole number"),
        ("f32,NN,1,2.5,3", "n is `2.5`"),
        ("f32,NN,1,2,-3", "k is `-3`"),
        ("f32,NN,1,2", "k is missing"),
        ("f32,NN,4,096,2,3", "line 3 has more cells than the header"),
        ("f31,NN,1,2,3", "the type `f31` is none of f32, f64"),
        ("f32,NX,1,2,3", "op is `NX`"),
        ("f32,NN,0,2,3", "nothing to multiply"),
        ("f32,NN,4294967295,4294967295,3", "too large"),
    ] {
        let error = error(&format!("type,op,m,n,k\n\n{row}\n"));
        assert!(error.contains(message), "{error}");
    }
    assert!(error("type,m,n,k,M\n").contains("two columns give m"));
}

#[test]
fn bench_logs_give_each_gemm_once_and_count_the_rest() {
    let log = "\
loading the model
./rocblas-bench -f gemm -r f32_c --transposeA C --transposeB N -m 3 -n 4 -k 5 --alpha -1 --lda 8 --ldb 5 --beta 0 --betai 2 --ldc 3
./rocblas-bench -f gemv -r f32_r --transposeA N -m 3 -n 4 --alpha 1 --lda 3 --incx 1 --beta 0 --incy 1
./rocblas-bench -f gemm_strided_batched_ex --transposeA T --transposeB N -m 6 -n 7 -k 8 --alpha 1 --a_type f16_r --lda 8 \
--stride_a 0 --b_type f16_r --ldb 8 --stride_b 64 --beta 0 --c_type f32_r --ldc 6 --stride_c 42 --d_type f32_r --ldd 6 \
--stride_d 42 --batch_count 9 --compute_type f32_r --algo 0 --solution_index 0 --flags 0
./rocblas-bench -f gemmt -r f32_r -n 4 -k 4
hipblaslt-bench --api_method c -m 16 -n 2 -k 32 --lda 32 --ldb 32 --ldc 16 --ldd 16  --stride_d 0 \\
  --transA T --batch_count 1 --bias_vector --a_type f8_fnuz_r --b_type f8_fnuz_r --d_type f16_r --activation_type gelu
hipblaslt-bench -m 16 -n 2 -k 32 --a_type f6_r
hipblaslt-bench -m 1 -n 2 -k 3
hipblaslt-bench -m 1 -n 2 -k 3
";
    let expected =
        ["c32 CN 3x4x5 padded beta", "f16>f32 TN 6x7x8*9", "f8e4m3fnuz>f16 TN 16x2x32 bias gelu", "f16 NN 1x2x3"];
    assert_eq!(names(log), expected);
    let Listing { shapes, left_out } = parse(log).unwrap();
    assert_eq!((shapes[0].alpha, shapes[0].beta, shapes[1].stride), ([-1.0, 0.0], [0.0, 2.0], [0, 64, 42]));
    assert_eq!(left_out.values().collect::<Vec<_>>(), [&(3, 1), &(1, 8)]);
}

#[test]
fn profiles_take_the_type_from_the_function_or_from_its_fields() {
    let profile = r#"
- { rocblas_function: "rocblas_dgemm_batched", atomics_mode: atomics_allowed, transA: 'N', transB: 'T', M: 2, N: 3, K: 4, alpha: 1.0, lda: 2, ldb: 3, beta: 2.0, ldc: 2, batch_count: 5, call_count: 7 }
- { rocblas_function: "rocblas_sgemv", transA: 'N', M: 1, N: 1, call_count: 4 }
{ rocblas_function: "rocblas_gemm_ex_64", a_type: "i8_r", b_type: "i8_r", c_type: "i32_r", d_type: "i32_r", transA: "T", transB: "N", M: 8, N: 8, K: 16 }
- { function: matmul, M: 4, N: 5, K: 6, transA: T, transB: N, batch_count: 2, stride_d: 0, a_type: bf16_r, bias_vector: true }
"#;
    assert_eq!(names(profile), ["f64 NT 2x3x4*5 beta", "i8 TN 8x8x16", "bf16 TN 4x5x6*2 bias"]);
    assert!(
        error("- { rocblas_function: \"rocblas_sgemm\", M: 2,").starts_with("line 1: each call must be one whole line")
    );
}

#[test]
fn tunable_op_files_of_each_generation_are_read() {
    let file = "\
Validator,PT_VERSION,2.7.0
GemmTunableOp_float_NT,nt_25_40_64,1219,1.262
GemmAndBiasTunableOp_BFloat16_TN,tn_18_98_30_ld_32_30_18,Default,0.031
GemmStridedBatchedTunableOp_Half_NN,nn_4_5_6_B_7_ld_4_6_4
GemmTunableOp_c10::complex<double>_NN,nn_1_2_3
ScaledGemmTunableOp_Float8_e4m3fn_Float8_e4m3fn_BFloat16_TN,tn_64_12_32_ld_32_32_64_rw_1_bias_None,Default,0.1
";
    let expected =
        ["f32 NT 25x40x64", "bf16 TN 18x98x30 padded bias", "f16 NN 4x5x6*7", "c64 NN 1x2x3", "f8e4m3 TN 64x12x32"];
    assert_eq!(names(file), expected);
}

#[test]
fn a_precision_is_read_from_every_format_and_the_name_still_gives_a_type() {
    let sheet =
        "type,m,n,k,Precision\nf32,1,2,3,TF32\nc32,1,2,3,bf16x3\nf32,1,2,3,\nf16,1,2,3,tf32\n,1,2,3,f64_r\ntf32,1,2,3,";
    let expected = ["f32 tf32", "c32 bf16x3", "f32", "f16", "f64", "f32 tf32"];
    let brief = |text| names(text).iter().map(|name| name.replace(" NN 1x2x3", "")).collect::<Vec<_>>();
    assert_eq!(brief(sheet), expected);
    assert!(error("type,m,n,k,precision\nf32,1,2,3,tf23").contains("precision is `tf23`: write full, bf16x3 or tf32"));
    for (line, expected) in [
        ("hipblaslt-bench -m 1 -n 2 -k 3 --a_type f32_r --compute_type xf32_r", "f32 tf32"),
        ("hipblaslt-bench -m 1 -n 2 -k 3 --a_type f32_r --compute_type f32_r", "f32"),
        ("- { function: matmul, M: 1, N: 2, K: 3, a_type: f32_r, compute_type: c_xf32_r }", "f32 tf32"),
        ("rocblas-bench -f gemm -r f32_r -m 1 -n 2 -k 3 --math_mode 1", "f32 tf32"),
        ("rocblas-bench -f gemm -r f32_r -m 1 -n 2 -k 3 --math_mode 0", "f32"),
        ("rocblas-bench -f gemm -r f32_c -m 1 -n 2 -k 3 --math_mode 1", "c32"),
        ("rocblas-bench -f gemm --precision bf16x3 -r f32_c -m 1 -n 2 -k 3", "c32 bf16x3"),
        ("GemmTunableOp_tf32_NN,nn_1_2_3", "f32 tf32"),
    ] {
        assert_eq!(brief(line), [expected], "{line}");
    }
}

#[test]
fn flags_need_no_program_name() {
    let shape = from_flags(&["-m", "2", "-n=3", "-k", "4", "-r", "d", "--batch_count", "9"].map(String::from)).unwrap();
    assert_eq!(shape.to_string(), "f64 NN 2x3x4", "rocblas-bench's `gemm` has no batch");
}
