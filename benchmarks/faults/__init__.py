"""Plays races on real nodes and a real Redis while breaking them, and checks that nothing is lost.

python -m benchmarks.faults --races 1000 --faults 200 --seed 1
"""
