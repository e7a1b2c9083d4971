"""Ways to use the real program from outside, shared by tests, benchmarks and screenshots."""
