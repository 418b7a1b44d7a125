// Exported by noisescape. Importing it defines <noisescape-look>, and adds one look.
{{look}}export default LOOK.name;
