"""Cards: what each kind holds, how its values are typed, and the box that keeps them."""
