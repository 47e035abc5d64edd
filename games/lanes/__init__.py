"""What 八张 and 十三水 share: arranging three lanes (墩), fouls, sweeps, escapes and settling in 水."""
