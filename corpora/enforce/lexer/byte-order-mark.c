class Marked {} // error: byte-order mark
