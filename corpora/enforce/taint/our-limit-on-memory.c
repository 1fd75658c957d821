void main() { int many[30000][30000]; } // tainted: our limit on memory
