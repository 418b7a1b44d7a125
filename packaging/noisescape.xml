<?xml version="1.0" encoding="UTF-8"?>

<screensaver name="noisescape" _label="Noisescape">

  <command arg="--quiet"/>

  <select id="tag">
    <option id="all" _label="All looks"/>
    <option id="calm" _label="Calm looks" arg-set="--tag calm"/>
    <option id="dark" _label="Dark looks" arg-set="--tag dark"/>
    <option id="vivid" _label="Vivid looks" arg-set="--tag vivid"/>
    <option id="flow" _label="Flow lines" arg-set="--tag flow"/>
    <option id="terrain" _label="Landscapes" arg-set="--tag terrain"/>
  </select>

  <select id="every">
    <option id="never" _label="Stay on one look"/>
    <option id="20" _label="Next look every 20 seconds" arg-set="--every 20"/>
    <option id="60" _label="Next look every minute" arg-set="--every 60"/>
    <option id="300" _label="Next look every 5 minutes" arg-set="--every 300"/>
  </select>

  <select id="fps">
    <option id="screen" _label="The screen's frame rate"/>
    <option id="30" _label="30 frames a second" arg-set="--fps 30"/>
    <option id="15" _label="15 frames a second" arg-set="--fps 15"/>
  </select>

  <select id="scale">
    <option id="full" _label="Full resolution"/>
    <option id="auto" _label="Lower the resolution when slow" arg-set="--scale auto"/>
    <option id="half" _label="Half resolution" arg-set="--scale 0.5"/>
  </select>

  <_description>
Animated noise, drawn on the GPU: patterns, flow lines and landscapes.

To show looks of your own, add their files or a folder to the entry in ~/.xscreensaver.
  </_description>
</screensaver>
