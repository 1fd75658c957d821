// mcs -out:game.exe Adapter.cs Game.cs
// stockade fuzz --engine "mono game.exe"
using System;
using System.Globalization;

static class Adapter
{
    static Game game = new Game();

    static int Number(string word) => int.Parse(word, CultureInfo.InvariantCulture);

    static string Verdict(Outcome outcome) => outcome == Outcome.Done ? "ok" : "no " + outcome;

    static string Answer(string[] words)
    {
        switch (words[0])
        {
            case "hello":
                return "ok " + string.Join(" ", Enum.GetNames(typeof(Material)));
            case "describe":
                return "ok turn=360";
            case "reset":
                game = new Game();
                return "ok";
            case "list":
                return words.Length > 1 ? "skip" : "ok " + string.Join(" ", game.Labels);
            case "tile":
                var material = (Material)Enum.Parse(typeof(Material), words[2]);
                return Verdict(game.Place(words[1], material, (Number(words[3]), Number(words[4]), Number(words[5]))));
            case "remove":
                return Verdict(game.Remove(words[1]));
            default:
                return "skip";
        }
    }

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            Console.WriteLine("=> " + Answer(line.Split(' ')));
        }
    }
}
