// A game of structural strength. The ground gives a piece full strength, and a piece passes its own to the one above
// and, less a loss, to those beside it. One with no strength left falls.
using System.Collections.Generic;
using System.Linq;
using Cell = System.ValueTuple<int, int, int>;

enum Material { Wood, Iron }

enum Outcome { Done, CellTaken, TooWeak, NoSuchPiece }

sealed class Game
{
    const int FullStrength = 24;

    sealed class Piece
    {
        public string Label;
        public Material Material;
        public Cell Cell;
        public int Strength;
    }

    readonly Dictionary<Cell, Piece> pieces = new Dictionary<Cell, Piece>();

    public IEnumerable<string> Labels => pieces.Values.Select(piece => piece.Label);

    public Outcome Place(string label, Material material, Cell cell)
    {
        if (pieces.ContainsKey(cell)) return Outcome.CellTaken;
        var piece = new Piece { Label = label, Material = material, Cell = cell };
        if (StrengthOfferedTo(piece) <= 0) return Outcome.TooWeak;
        pieces.Add(cell, piece);
        SpreadStrength(new[] { piece });
        return Outcome.Done;
    }

    public Outcome Remove(string label)
    {
        var struck = pieces.Values.FirstOrDefault(piece => piece.Label == label);
        if (struck == null) return Outcome.NoSuchPiece;
        pieces.Remove(struck.Cell);
        foreach (var piece in pieces.Values) piece.Strength = 0;
        SpreadStrength(pieces.Values);
        foreach (var piece in pieces.Values.Where(piece => piece.Strength <= 0).ToList()) pieces.Remove(piece.Cell);
        return Outcome.Done;
    }

    IEnumerable<Piece> At(Piece from, params Cell[] offsets)
    {
        foreach (var offset in offsets)
        {
            var cell = (from.Cell.Item1 + offset.Item1, from.Cell.Item2 + offset.Item2, from.Cell.Item3 + offset.Item3);
            Piece piece;
            if (pieces.TryGetValue(cell, out piece)) yield return piece;
        }
    }

    IEnumerable<Piece> Beside(Piece piece) => At(piece, (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1));

    int StrengthOfferedTo(Piece piece)
    {
        if (piece.Cell.Item2 == 0) return FullStrength;
        int loss = piece.Material == Material.Iron ? 2 : 6;
        var fromBelow = At(piece, (0, -1, 0)).Select(other => other.Strength);
        return Beside(piece).Select(other => other.Strength - loss).Concat(fromBelow).DefaultIfEmpty(0).Max();
    }

    void SpreadStrength(IEnumerable<Piece> start)
    {
        for (var queue = new Queue<Piece>(start); queue.Count > 0;)
        {
            var piece = queue.Dequeue();
            int offered = StrengthOfferedTo(piece);
            if (offered <= piece.Strength) continue;
            piece.Strength = offered;
            foreach (var other in Beside(piece).Concat(At(piece, (0, 1, 0)))) queue.Enqueue(other);
        }
    }
}
