"""What the students' page needs to solve and draw a lesson. `resources/page` holds the code that runs in it."""
