-- Read before each of the other files, which take the results from $GAMES.
SET threads = 2;
-- Side a's tp minus 10, under workload.score.
CREATE MACRO swing(gap, objective) AS
  sign(gap) * CASE
    WHEN abs(gap) <=  5 * 45 THEN 0 WHEN abs(gap) <= 10 * 45 THEN 1
    WHEN abs(gap) <= 20 * 45 THEN 2 WHEN abs(gap) <= 30 * 45 THEN 3
    WHEN abs(gap) <= 40 * 45 THEN 4 WHEN abs(gap) <= 50 * 45 THEN 5
    WHEN abs(gap) <= 70 * 45 THEN 6 ELSE 7 END
  + CASE objective WHEN 'a' THEN 3 WHEN 'b' THEN -3 ELSE 0 END;
