void main() { int many[2000000000]; } // tainted: our limit on memory
