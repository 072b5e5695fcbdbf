"""What the C++ headers call where a Python instruction does not fit a C++ prototype as it is."""
