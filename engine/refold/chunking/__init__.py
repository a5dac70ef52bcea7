"""Learns chunks from proofs: Suwa and Motoda's PCLEARN, their EBL baseline, and utility."""
