// The natives of files that the tests use.
enum FileMode { READ, WRITE, APPEND }
typedef int[] FileHandle;

proto bool FileExist(string path);
proto FileHandle OpenFile(string path, FileMode mode);
proto void CloseFile(FileHandle file);
proto void FPrintln(FileHandle file, void anything);
proto int FGets(FileHandle file, string line);

class NonSerialized {}

class FileSerializer: Serializer
{
	proto native bool Open(string path, FileMode mode);
	proto native void Close();
}
