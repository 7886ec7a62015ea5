#!/usr/bin/env bash
# Renders the pictures of the sandbox's gallery into assets/gallery. With names of scenes, it renders only those.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."
still=$(mktemp --suffix=.png)
trap 'rm -f "$still"' EXIT

# Each line has a scene, its size, the step to show, and the share of the view to keep.
while read -r scene bodies steps share; do
  if (($# == 0)) || [[ " $* " == *" $scene "* ]]; then
    build/bin/scree render "$scene" --bodies "$bodies" --steps "$steps" --size 960x600 --out "$still" >/dev/null
    ffmpeg -nostdin -v error -y -i "$still" -vf "crop=iw*$share:ih*$share,scale=256:160:flags=lanczos" -q:v 4 \
      -bitexact "assets/gallery/$scene.jpg"
  fi
done <<'TABLE'
rain 1500 150 0.7
rock-slide 1500 200 0.7
city 4000 230 0.7
plank-tower 1500 190 0.7
dominoes 1000 300 0.7
hourglass 2000 150 0.8
galton 800 400 0.8
drum 2000 150 0.8
conveyors 600 100 0.7
tornado 1500 330 0.7
terrain 1500 120 0.7
ragdolls 1200 130 0.7
bridge 500 130 0.7
wrecking-ball 1500 165 0.7
wall 1000 140 0.7
cars 800 130 0.7
crowd 500 120 0.7
flags 3000 80 0.7
drape 3000 90 0.7
net 2000 80 0.7
rollers 1000 100 0.7
crane 300 120 1
balloons 2000 60 0.8
dam-break 20000 70 0.7
water-wheel 12000 120 0.7
wave-tank 16000 90 0.7
honey 5000 100 0.7
water-balloon 5000 40 0.7
medley 12000 70 0.7
TABLE
