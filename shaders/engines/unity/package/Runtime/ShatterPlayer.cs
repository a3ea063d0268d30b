using System;
using UnityEngine;
using UnityEngine.Events;

namespace Shatter
{
    /// <summary>A stretch of a bake, in seconds of the whole.</summary>
    [Serializable]
    public sealed class ShatterClip
    {
        public string name = "";
        public float start;
        public float duration;
        public bool loop;

        /// <summary>The time to show once it is over.</summary>
        public float after;

        /// <summary>The time this long after its start. A loop goes round; any other holds.</summary>
        public float TimeAt(float seconds)
        {
            if (loop && duration > 0f) return start + Mathf.Repeat(seconds, duration);
            return seconds < duration ? start + Mathf.Max(seconds, 0f) : after;
        }
    }

    /// <summary>Plays a bake. The importer puts one on each prefab.</summary>
    [ExecuteAlways]
    public sealed class ShatterPlayer : MonoBehaviour
    {
        static readonly int TimeId = Shader.PropertyToID("_ShatterTime");
        static readonly int PreviousTimeId = Shader.PropertyToID("_ShatterPreviousTime");

        [Tooltip("The clip to show. Empty for the whole bake.")]
        public string clip = "";

        [Tooltip("Seconds into the clip. Drag it to preview, or animate it from a Timeline.")]
        public float seconds;

        [Tooltip("Below 0 plays backwards.")]
        public float speed = 1f;

        public bool playOnStart;

        [Tooltip("Called when a clip that does not loop reaches its end.")]
        public UnityEvent finished = new UnityEvent();

        [HideInInspector] public ShatterClip whole = new ShatterClip();
        [HideInInspector] public ShatterClip[] clips = new ShatterClip[0];
        [HideInInspector] public Renderer[] renderers = new Renderer[0];

        MaterialPropertyBlock block;
        float shownTime;
        bool jumped = true;

        public bool IsPlaying { get; private set; }

        ShatterClip Current { get { return Find(clip) ?? whole; } }

        /// <summary>Goes on with the current clip, or starts it again if it is over.</summary>
        public void Play()
        {
            if (IsOver()) Rewind();
            IsPlaying = true;
        }

        /// <summary>Plays a clip from its start. With no name, it is the same as Play().</summary>
        public void Play(string clipName)
        {
            if (!string.IsNullOrEmpty(clipName))
            {
                if (Find(clipName) == null)
                {
                    string names = string.Join(", ", Array.ConvertAll(clips, other => other.name));
                    throw new ArgumentException(
                        "This bake has no clip named \"" + clipName + "\". It has: " + names + ".");
                }
                clip = clipName;
                Rewind();
            }
            Play();
        }

        public void Pause()
        {
            IsPlaying = false;
        }

        /// <summary>Shows the current clip this long after its start.</summary>
        public void Seek(float toSeconds)
        {
            seconds = toSeconds;
            jumped = true;
            Show();
        }

        ShatterClip Find(string clipName)
        {
            return Array.Find(clips, other => other.name == clipName);
        }

        bool IsOver()
        {
            return !Current.loop && (speed < 0f ? seconds <= 0f : seconds >= Current.duration);
        }

        void Rewind()
        {
            Seek(speed < 0f ? Current.duration : 0f);
        }

        void OnEnable()
        {
            Seek(seconds);
        }

        void Start()
        {
            if (playOnStart && Application.isPlaying) Play();
        }

        void LateUpdate()
        {
            if (IsPlaying) seconds += speed * Time.deltaTime;
            bool ends = IsPlaying && IsOver();
            if (ends)
            {
                seconds = Mathf.Clamp(seconds, 0f, Current.duration);
                IsPlaying = false;
            }
            Show();
            if (ends) finished.Invoke();
        }

        void Show()
        {
            float time = Current.TimeAt(seconds);

            // A cut, or a loop that comes round, must not be blurred as if it were motion.
            if (jumped || (IsPlaying && (time - shownTime) * speed < 0f)) shownTime = time;
            if (block == null) block = new MaterialPropertyBlock();
            foreach (Renderer level in renderers)
            {
                if (level == null) continue;
                level.GetPropertyBlock(block);
                block.SetFloat(TimeId, time);
                block.SetFloat(PreviousTimeId, shownTime);
                level.SetPropertyBlock(block);
            }
            shownTime = time;
            jumped = false;
        }
    }
}
