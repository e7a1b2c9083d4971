"""Exact odds and simulations. Only the modules for 17 & 4 and simulating import NumPy."""
