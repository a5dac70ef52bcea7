"""A forward prover for any theory: Suwa and Motoda §3.2."""
