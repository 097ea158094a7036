"""Many runs that differ in one or two values."""
