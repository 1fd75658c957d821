void main() { main(); } // failure: nested without end
