"""The public classes and functions: thin faces over the stages, giving sympy numbers."""
