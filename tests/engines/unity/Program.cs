// Imports a .shatter file, and then follows a list of commands for its player: "play NAME",
// "pause", "seek SECONDS", "speed FACTOR" or "wait FRAMES". Writes all that it saw as JSON.

using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Web.Script.Serialization;
using Shatter;
using UnityEditor.AssetImporters;

static class Program
{
    static void Main(string[] words)
    {
        var context = new AssetImportContext { assetPath = words[0] };
        new ShatterImporter().OnImportAsset(context);
        var shown = new List<object>();
        foreach (string[] command in words.Skip(2).Select(line => line.Split(new[] { ' ' }, 2)))
        {
            var player = (ShatterPlayer)context.mainObject.seen["ShatterPlayer"];
            if (command[0] == "play") player.Play(command.ElementAtOrDefault(1));
            if (command[0] == "pause") player.Pause();
            if (command[0] == "seek") player.Seek(float.Parse(command[1]));
            if (command[0] == "speed") player.speed = float.Parse(command[1]);
            if (command[0] != "wait") continue;
            MethodInfo update = typeof(ShatterPlayer).GetMethod("LateUpdate", BindingFlags.NonPublic | BindingFlags.Instance);
            for (int frame = 0; frame < int.Parse(command[1]); frame++) update.Invoke(player, null);
            Dictionary<string, object> block = player.renderers[0].seen;
            shown.Add(new[] { block["_ShatterTime"], block["_ShatterPreviousTime"], player.finished.calls });
        }
        var writer = new JavaScriptSerializer { MaxJsonLength = int.MaxValue };
        File.WriteAllText(words[1], writer.Serialize(new { context, shown }));
    }
}
