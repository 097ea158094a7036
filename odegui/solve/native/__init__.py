"""The machine-code engine: a fixed kernel in C, and a module for each model, both run by wasmtime."""
