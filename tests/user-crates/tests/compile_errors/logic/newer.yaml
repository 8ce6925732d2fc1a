version: 2
target: cpu
