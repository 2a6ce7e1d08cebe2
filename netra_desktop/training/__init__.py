"""Synthetic data, training and tuning."""

from netra_desktop.own_process import limit_blas_threads

limit_blas_threads()
