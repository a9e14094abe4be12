"""What the hot loops use in place of machine instructions. Compiled, they get bits.pxd's."""

count = int.bit_count
length = int.bit_length
ONE = 1
WORD = (1 << 64) - 1
STRIDE = 1  # nodes between looks at the clock
