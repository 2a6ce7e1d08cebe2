"""Chosen documents as one file for another PC, and the merging of what comes back."""
