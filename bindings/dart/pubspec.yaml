name: merels
description: Nine Men's Morris and its family, with touch controls, bots, a coach, online matches and scoring.
version: 0.2.0
publish_to: none

environment:
  sdk: ^3.5.0
