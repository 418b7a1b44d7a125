// Exported by noisescape: the types of <noisescape-look>. Those of several looks merge.

/** The value of the attribute `look` that picks this module's look. */
declare const name: string;
export default name;

declare global {
    /** Each key that a loaded look lets a script set, with what get() returns for it. */
    interface NoisescapeKeys {
{{types}}    }

    /** Those that also take a color as #rrggbb. */
    interface NoisescapeColorKeys {
{{color_types}}    }

    interface NoisescapeLookElement extends HTMLElement {
        /** What set() takes for the look that is chosen; empty until that is loaded. */
        readonly keys: (keyof NoisescapeKeys)[];
        /** In seconds. */
        readonly currentTime: number;
        readonly isPlaying: boolean;
        /** The value that was set, or else the preset's or its keyframes', without waves. */
        get<Key extends keyof NoisescapeKeys>(key: Key): NoisescapeKeys[Key];
        /** Throws, and changes nothing, if the look lacks the key or the value is outside its range. */
        set<Key extends keyof NoisescapeKeys>(key: Key, value: Readonly<NoisescapeKeys[Key]>): void;
        set(key: keyof NoisescapeColorKeys, color: `#${string}`): void;
        play(): void;
        pause(): void;
        seek(seconds: number): void;
    }

    interface NoisescapeLookAttributes {
        /** The module's file name without .js, or the preset's name. Without it, the first look loaded. */
        look?: string;
        paused?: boolean;
        /** The address of a picture to show without WebGL 2, or while the look is not loaded. */
        poster?: string;
        /** The most pixels that are drawn along the longer side. */
        "max-size"?: number | string;
    }

    interface HTMLElementTagNameMap {
        "noisescape-look": NoisescapeLookElement;
    }
}

// Has no effect in a project without React.
declare module "react" {
    namespace JSX {
        interface IntrinsicElements {
            "noisescape-look": NoisescapeLookAttributes & { [other: string]: unknown };
        }
    }
}
