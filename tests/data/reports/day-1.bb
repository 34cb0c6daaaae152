[b][u]Example[/u][/b]

Short campaign (Practice Range), Day 2 of 4: 5 VP, 18 SO.

Optional rules: Gunfighting.

Practice set: every figure is invented, and none is the game's.

[b][u]Day 1[/u][/b]

Zampolit card: Spare Parts.
[b]Primary: Basalt 21 (leading), Basalt 22, Basalt 23 and Amber 11 against #907 Rail Yard, guided by Hilltop.[/b]
Amber 11 destroys Wasp.
[b]#907 Rail Yard is Destroyed (9 Hits): +4 VP.[/b]
[b]Secondary: Cedar 31 (leading) and Cedar 32 against #913 Listening Post, guided by Hilltop.[/b]
Cedar 32 is Damaged.
[b]#913 Listening Post is Destroyed (2 Hits): +1 VP.[/b]
[i]Two Targets in a day, and Cedar 32 will need a new tail.[/i]

[b][u]Roll of honour[/u][/b]

[code]
Pilot      Level    Sorties  Targets  Kills  Shot down
Amber 11   Average        1        1      1          0
Basalt 21  Skilled        1        1      0          0
Basalt 22  Average        1        1      0          0
Basalt 23  Average        1        1      0          0
Cedar 31   Green          1        1      0          0
Cedar 32   Newbie         1        1      0          0
[/code]

Targets counts those Destroyed on his Missions.

[b][u]Squadron[/u][/b]

[code]
Pilot      Aircraft   Level    XP  Cool  Roles, Skills
Amber 11   Fighter    Average   3     1  Fighter Pilot
Amber 12   Fighter    Average   0     0  Zampolit
Amber 13   Fighter    Green     0     0
Basalt 21  Striker    Skilled   2     1  CO
Basalt 22  Striker    Average   2     1
Basalt 23  Striker    Average   2     1
Cedar 31   Workhorse  Green     2     0
Cedar 32   Workhorse  Newbie    2     0
Hilltop    GCI        Average   4
[/code]

[b][u]Missions[/u][/b]

[code]
Day  Target                  VP  Spent  Left  SO  Loy  Int  Inf  Ops
     Set-up                                   19    0    0    0    0
  1  #907 Rail Yard       X   4      2    18
     #913 Listening Post  X   1      0    18  18    0    1    2    0
  2  -                                        18    0    1    2    0
[/code]

X Destroyed, D Damaged, U Undamaged. Spent and Left are the Mission's SO. Then SO and the tracks as the Day ends.

[b][u]Stress[/u][/b]

[code]
Day         1   2
Amber 11   P2   2
Amber 12    .   .
Amber 13    .   .
Basalt 21  P1   1
Basalt 22  P3   3
Basalt 23  P1   1
Cedar 31   S1   1
Cedar 32   S3   3
Hilltop   PS0   .
[/code]

Stress as each Day ends. P flew the Primary, S the Secondary; a ! is a shoot-down, and a dash is missing or dismissed.

[b][u]XP[/u][/b]

[code]
Day         1   2
Amber 11    3   .
Amber 12    .   .
Amber 13    .   .
Basalt 21   2   .
Basalt 22   2   .
Basalt 23   2   .
Cedar 31    2   .
Cedar 32    2   .
Hilltop     4   .
[/code]

XP gained each Day. A letter is a promotion: Green, Average, Skilled, Veteran, Legendary.
