# Logic in Tensile's format, with only the keys that static-gemm reads.
- {MinimumRequiredVersion: 4.33.0}
- navi22
- gfx1031
- [Device 73df]
- {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
   TransposeA: true, TransposeB: false, Batched: true, UseBeta: true}
- - {MacroTile0: 16, MacroTile1: 16, DepthU: 1, NumThreads: 256, WorkGroupMapping: 1, StaggerU: 0}
- [2, 3, 0, 1]
- - [[768, 77, 1, 768], [0, 100.0]]
- null
