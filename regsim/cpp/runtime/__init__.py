"""What lowered code calls while it runs."""
